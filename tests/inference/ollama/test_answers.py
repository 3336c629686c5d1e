"""Reading what models really answer."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.domain.episodes import Telling
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.domain.scores import Result
from cognition.inference.ollama import facets, filing
from cognition.inference.ollama.prompts import TEXTS
from cognition.inference.ollama.wording import TRANSLATED, Lesson
from semantics.ollama import PROMPT_BYTES, Answer

NOTE = "Lent a book to a colleague in March and it’s still not back."
NOTA = "Le presté Dune a un compañero en marzo y sigue sin volver."
TOLD = Telling("", "Lent a book to a colleague", "", Result.BAD)
LESSON = Lesson(TOLD, NOTE, "en")
ONE = "IF a book matters\nTHEN never lend it\nBECAUSE it stays away"
RECORD = {"condition": "a book matters", "action": "never lend it", "rationale": "it stays away"}


def parts(text, *, cut=False):
    found = LESSON.read(Answer(text, cut))
    return found and (found.wording.condition, found.wording.action, found.rationale)


@pytest.mark.parametrize(
    "text",
    [
        ONE,
        f"Sure! Here it is, if you like:\n```\n{ONE}\n```\nAnything else?",
        f"<think>IF x THEN y? No.</think>\n{ONE}",
        "**IF:** a book matters,\n**THEN:** never lend it,\n**BECAUSE:** it stays away.",
        "If a book matters, then never lend it because it stays away.",
        "SI a book matters ENTONCES never lend it PORQUE it stays away",
        f"{ONE}\n\nIF it rains\nTHEN stay in",
        json.dumps(RECORD),
        json.dumps(RECORD).replace('"action"', "action"),
    ],
)
def test_a_rule_is_found_in_an_untidy_answer(text):
    assert parts(text) == tuple(RECORD.values())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I cannot help with that.",
        "<think>IF a book matters THEN",
        "IF a book matters\nTHEN \nBECAUSE it stays away",
        "IF a book matters\nTHEN Not again: lent it",
        f"IF a book matters\nTHEN {'never ' * 100}",
        "[" * 5000 + "]" * 5000,
    ],
    ids=range(7),
)
def test_anything_else_is_unusable(text):
    assert parts(text) is None


def test_of_a_cut_answer_only_the_finished_parts_count():
    assert parts("IF a book matters\nTHEN never le", cut=True) is None
    assert parts(ONE[:-4], cut=True) == ("a book matters", "never lend it", "")


@pytest.mark.parametrize(
    ("answered", "condition"),
    [
        ("a colleague wants books", "a colleague wants books"),
        ("I attend meetings", "in March"),
        ("I donate old books to charity", "in March"),
    ],
)
def test_an_invented_condition_or_reason_gives_way_to_the_episodes(answered, condition):
    lesson = Lesson(Telling("in March", TOLD.deed, "still not back", Result.BAD), NOTE, "en")

    found = lesson.read(Answer(f"IF {answered} THEN never lend books because mice eat them"))

    assert found.wording == Wording(condition, "never lend books")
    assert found.rationale == "still not back"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("result", [Result.BAD, Result.GOOD])
def test_the_examples_are_in_a_form_that_is_read(language, result):
    prompt = Lesson(Telling("", "", "", result), "", language).prompt
    rules = [each["rule"] for each in TEXTS["wording"][language][result]["examples"]]

    assert [parts(answer)[1] for _, answer in prompt.examples] == [action for _, action in rules]


@pytest.mark.parametrize(
    ("note", "action", "translated"),
    [
        (NOTE, "never lend books", False),
        (NOTE, "stay dry", False),
        (NOTA, "no prestar libros", False),
        (NOTA, "guarda tus libros", False),
        (NOTE, "no prestar libros", True),
        (NOTA, "keep it", True),
        (NOTE, "ne prête jamais tes livres", True),
        (NOTA, "não emprestes livros", True),
        (NOTA, "non prestare libri", True),
    ],
)
def test_however_short_a_rule_in_another_language_is_dropped(note, action, translated):
    candidate = Candidate(Wording("", action), note, Origin.IMPLIED)

    assert (Lesson(TOLD, note, "en").fault_in(candidate) == TRANSLATED) == translated


@given(st.text(), st.booleans())
def test_no_answer_breaks_the_reading_or_changes_the_quote(text, cut):
    found = LESSON.read(Answer(f"IF a THEN {text}", cut))

    assert found is None or (found.quote == NOTE and "\x00" not in str(found.wording.action))


@pytest.mark.parametrize("word", ["word ", "niño ", "語", "🙂 "])
def test_the_longest_input_fits_the_context(word):
    text = word * 20_000
    lesson = Lesson(Telling(text, text, text, Result.BAD), text, "es")
    classify = facets.question_about(text, {"x" * 20 + n: [text] for n in "abcd"})

    assert len(f"{lesson.prompt}{lesson.question}".encode()) <= PROMPT_BYTES
    assert (
        len(f"{filing.PROMPT.instructions}{filing.PROMPT.examples}{classify}".encode())
        <= PROMPT_BYTES
    )
