"""The built-in extractor, with the real model."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality.cases import load
from benchmarks.quality.matching import count_matches, labelled_rules
from benchmarks.quality.metrics import Counts, share
from cognition.domain.ports import Excerpt
from cognition.inference.reader import StatedExtractor


def read(text, *headings):
    [rules] = StatedExtractor().extract([Excerpt(text, headings)])
    return rules


def wordings(text, *headings):
    return [(rule.wording.condition, rule.wording.action) for rule in read(text, *headings)]


@pytest.mark.parametrize(
    ("text", "condition", "action"),
    [
        (
            "If a meeting has no agenda, I accept it anyway.",
            "a meeting has no agenda",
            "I accept it anyway",
        ),
        ("si el tren va lleno no me subo", "el tren va lleno", "no me subo"),
        ("I don't sail when the harbour flag is up.", "the harbour flag is up", "I don't sail"),
        ("Voy andando salvo que granice.", "salvo que granice", "Voy andando"),
        (
            "If a lamb is weak, I bottle-feed it unless the ewe lets it suckle.",
            "a lamb is weak",
            "I bottle-feed it unless the ewe lets it suckle",
        ),
        ("Antes de pintar, tapo los enchufes.", "Antes de pintar", "tapo los enchufes"),
        ("Al cerrar el bar, vacío la cafetera.", "Al cerrar el bar", "vacío la cafetera"),
        ("sore throat -> no rehearsal", "sore throat", "no rehearsal"),
        ("Nunca dejo la bici en la calle.", "", "Nunca dejo la bici en la calle"),
        (
            "Keep spare parts for the van (belts, fuses).",
            "",
            "Keep spare parts for the van (belts, fuses)",
        ),
    ],
)
def test_a_rule_keeps_its_own_words_and_their_sense(text, condition, action):
    assert wordings(text) == [(condition, action)]


@pytest.mark.parametrize(
    "text",
    [
        "When we reached the hut it was already dark.",
        "No sé si apuntarme al curso de vela.",
        "Should I always tip the porter?",
        "Llamar al gestor el jueves.",
        "If you freeze a bottle of water, it expands.",
        "Mi cuñado dice que nunca hay que comprar coche nuevo.",
        "Always sleep with the window open. Or so my aunt says.",
        "If this happens, do it again.",
        "> Never lend your tools.",
        "```\nNever lend your tools.\n```",
        "",
    ],
)
def test_what_the_writer_does_not_hold_to_is_no_rule(text):
    assert read(text) == []


def test_one_sentence_may_state_two_rules():
    assert wordings("Si hace viento, saco la cometa; si llueve, vamos al museo.") == [
        ("hace viento", "saco la cometa"),
        ("llueve", "vamos al museo"),
    ]


def test_the_reason_is_kept_apart_and_the_sentence_is_the_quote():
    sentence = "When the oven is on, I stay home because the thermostat sticks."
    [rule] = read(f"Slow day. {sentence} Then we had tea.")
    assert (rule.wording.action, rule.rationale) == ("I stay home", "the thermostat sticks")
    assert rule.quote == sentence


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "IF a client is rude\nTHEN end the call\nBECAUSE it never improves",
            ("a client is rude", "end the call", "it never improves"),
        ),
        (
            "SI un cliente grita\nENTONCES cuelgo el teléfono\nPORQUE nunca mejora",
            ("un cliente grita", "cuelgo el teléfono", "nunca mejora"),
        ),
    ],
)
def test_if_then_and_because_may_each_have_a_line(text, parts):
    [rule] = read(text)
    assert (rule.wording.condition, rule.wording.action, rule.rationale) == parts
    assert rule.quote == text


def test_a_list_item_continues_its_lead_in():
    rule = [("Before every dive", "check the spare regulator")]
    assert wordings("Before every dive:\n- check the spare regulator") == rule
    assert wordings("check the spare regulator", "Diving", "Before every dive:") == rule
    [(_, action)] = wordings("dive alone at night", "Never:")
    assert action.startswith("Never")


def test_an_action_that_ends_in_a_list_is_no_rule():
    lead_in = "When booking a dive, always send the centre a message with:"
    assert wordings(f"{lead_in}\n- Depth.\n- Date.") == []


@pytest.mark.parametrize(
    ("text", "kind", "firmness"),
    [
        ("Jamás conduzco con sueño.", "rule", 1),
        ("If a knot slips, I retie it, because they never recover.", "rule", 0.5),
        ("I usually walk when the weather is dry.", "rule", 0),
        ("Prefiero el té al café cuando trabajo de noche.", "preference", 0.5),
        ("I tend to overspend when I shop with friends.", "bias", 0),
        ("Cuando no veo el sol en días, me pongo triste.", "state", 0.5),
    ],
)
def test_a_rule_has_a_type_and_a_firmness(text, kind, firmness):
    [rule] = read(text)
    assert (rule.type, rule.firmness) == (kind, firmness)


def test_a_rule_is_found_once_at_the_end_of_the_longest_thought():
    text = "We walked to the lake and back. " * 600 + "Never swim alone. Never swim alone."
    assert wordings(text) == [("", "Never swim alone")]


PARTS = ["If it hails, ", "no salgo", "Never lend **tools**", ". ", "\n", "\n- ", "? ", "«", "🙂"]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PARTS) | st.text(max_size=4)).map("".join), max_size=3))
def test_quotes_are_exact_and_the_batch_changes_nothing(texts):
    together = StatedExtractor().extract([Excerpt(text) for text in texts])
    assert together == [read(text) for text in texts]
    for text, rules in zip(texts, together, strict=True):
        assert all(rule.quote and rule.quote in text and rule.wording.action for rule in rules)


def test_quality_holds_on_half_of_the_benchmark_notes():
    notes = load("notes")[::2]
    found = [[rule.wording for rule in read(note["text"])] for note in notes]
    results = list(zip(map(labelled_rules, notes), found, strict=True))
    assert sum((count_matches(*result) for result in results), Counts()).f1 >= 0.85
    assert share(bool(rules) for labelled, rules in results if not labelled) <= 0.05


def test_asking_for_the_version_loads_no_heavy_library():
    script = (
        "import sys; from cognition.inference.reader import StatedExtractor;"
        "assert StatedExtractor().version;"
        "assert not {'numpy', 'onnxruntime', 'markdown_it', 'django'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
