"""Reading what models really answer."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.domain.ports import Excerpt
from cognition.inference.ollama import facets
from cognition.inference.ollama.quotes import locate
from cognition.inference.ollama.rules import PROMPT, Question, questions_about
from semantics.ollama import PROMPT_BYTES, Answer

NOTE = "Lent Dune to a colleague in March and it’s still not back. Lesson learnt, I suppose."
RULE = {"quote": "it's still NOT back", "condition": "If a book matters", "action": "keep it"}
ONE = json.dumps({"rules": [RULE]})


def actions(text, *, cut=False):
    findings = Question(NOTE).read(Answer(text, cut))
    return findings and [candidate.wording.action for candidate in findings.candidates]


@pytest.mark.parametrize(
    "text",
    [
        ONE,
        f"Sure! Here it is:\n```json\n{ONE}\n```\nAnything else?",
        f'<think>Maybe {{"rules": []}}? No.</think>\n{ONE}',
        f"Let me see [1].</think>{ONE}",
        json.dumps(PROMPT.schema) + ONE,
        json.dumps([RULE]),
        json.dumps(RULE),
        ONE.replace('"keep it"', '"keep it",'),
        ONE.replace('"action"', "action"),
        ONE[:-2],
        json.dumps({"rules": [{**RULE, "type": "Law", "rationale": None, "confidence": 99}, 7]}),
    ],
)
def test_a_rule_is_found_in_an_untidy_answer(text):
    assert actions(text) == ["keep it"]


@pytest.mark.parametrize(
    "text", ['{"rules": []}', "[]", '```json\n{"rules": [], "problem": ""}\n```']
)
def test_no_rule_here_is_a_good_answer(text):
    assert actions(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I cannot help with that.",
        "<think>The user wants {rules}",
        json.dumps(PROMPT.schema),
        '{"rules": "none"}',
        '{"rules": [{"quote": "still not back"}]}',
        '{"rules": [{"quote": "still not back", "action": "never le',
        json.dumps({"rules": [{**RULE, "action": "x" * 2001}]}),
        "[" * 5000 + "]" * 5000,
    ],
    ids=range(9),
)
def test_anything_else_is_unusable(text):
    assert actions(text) is None


def test_of_a_cut_answer_only_the_finished_rules_count():
    text = ONE[:-2] + ', {"quote": "Lesson learnt", "action": "never le'

    assert actions(text, cut=True) == ["keep it"]


def test_the_quote_becomes_the_notes_own_words():
    [candidate] = Question(NOTE).read(Answer(ONE)).candidates

    assert candidate.quote == "it’s still not back"
    assert candidate.wording.condition == "a book matters"


@pytest.mark.parametrize(
    "fault",
    [
        {"quote": "books never return"},
        {"condition": "", "action": "nunca prestes los libros que quieres"},
    ],
)
def test_an_invented_quote_or_a_translation_is_dropped(fault):
    assert actions(json.dumps({"rules": [{**RULE, **fault}]})) == []


@given(st.text(), st.booleans())
def test_no_answer_breaks_the_reading(text, cut):
    findings = Question(NOTE).read(Answer(f'{{"rules": [{text}', cut))

    assert all(c.quote in NOTE for c in (findings.candidates if findings else []))


@given(st.text(), st.text())
def test_a_located_quote_is_always_in_the_text(quote, text):
    assert locate(quote, f"{text} {quote}") in f"{text} {quote}"
    assert locate(quote, text) in text


@pytest.mark.parametrize("word", ["word ", "niño ", "語", "🙂 "])
def test_the_longest_input_fits_the_context_and_nothing_is_left_out(word):
    text = (word * 20_000)[:20_000].strip()
    questions = questions_about(Excerpt(text, (text,)), [text] * 3)
    classify = facets.question_about(text, {"x" * 20 + n: [text] for n in "abcd"})

    assert "".join(q.note for q in questions).replace(" ", "") == text.replace(" ", "")
    assert max(len(f"{PROMPT.instructions}{q}".encode()) for q in questions) <= PROMPT_BYTES
    assert len(f"{facets.PROMPT.instructions}{classify}".encode()) <= PROMPT_BYTES
