"""The reader, with the real model. Judgement is held to shares, never to one sentence."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality import Options, reading
from benchmarks.quality.cases import load
from benchmarks.quality.matching import count_matches, labelled_rules
from benchmarks.quality.metrics import Counts, share
from cognition.domain.ports import Excerpt
from cognition.inference.reader import Reader


def read(text, *headings):
    [extraction] = Reader().extract([Excerpt(text, headings)])
    return extraction


def wordings(text, *headings):
    return [(c.wording.condition, c.wording.action) for c in read(text, *headings).candidates]


@pytest.mark.judgement
def test_rough_diaries_give_their_lessons_and_little_else():
    entries = reading.sets(Options(part="tuning"))["rough diaries"][::2]
    results = reading.read(Reader(), entries)

    def found(holds):
        return share(bool(each.proposals) for each in results if each.passage.holds == holds)

    assert min(found("stated"), found("implied")) >= 0.65
    assert found("nothing") <= 0.15
    lessons = [each for each in results if each.passage.holds != "nothing"]
    assert share(bool(each.match(p)) for each in lessons for p in each.proposals) >= 0.65


@pytest.mark.judgement
def test_tidy_notes_give_their_rules():
    notes = load("notes")[::2]
    found = [[c.wording for c in read(note["text"]).candidates] for note in notes]
    results = list(zip(map(labelled_rules, notes), found, strict=True))
    assert sum((count_matches(*result) for result in results), Counts()).f1 >= 0.8


RULES = [
    "lend the trailer to strangers",
    "dive alone at night",
    "sign a lease on the first visit",
    "leave the kiln unattended",
    "reply to a complaint while angry",
    "drive after a night shift",
    "promise a date before seeing the site",
    "store paint in the greenhouse",
]


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("My cousin says you must never {}.", ""),
        ("Never {}. Or so they tell me, I doubt it.", ""),
        ("Always {}.", "Bad advice I was given"),
    ],
)
def test_what_the_writer_does_not_hold_to_is_seldom_a_rule(text, heading):
    assert share(bool(wordings(text.format(rule), heading)) for rule in RULES) <= 0.25


@pytest.mark.parametrize("headings", [(), ("Notes",), ("Work",)])
def test_a_terse_rule_by_itself_is_mostly_found(headings):
    terse = ("deploy on Friday", "swim alone", "commit secrets", "work on Sunday", "lend tools")
    assert share(bool(wordings(f"Never {rule}.", *headings)) for rule in terse) >= 0.6


@pytest.mark.parametrize("heading", ["Considered Options", "Alternativas"])
def test_an_option_that_is_only_listed_is_no_rule(heading):
    assert wordings("- Nightly backups alone\n- Use a bigger server\n- Avoid copies", heading) == []
    assert wordings("Never sign for shares without a lawyer.", heading)


@pytest.mark.parametrize("text", ["> Never lend your tools.", "```\nNever lend tools.\n```", ""])
def test_quotations_and_code_are_not_read(text):
    assert wordings(text) == []


def test_the_end_of_the_longest_thought_is_read_and_gives_its_rule_once():
    text = "We walked to the lake and back. " * 600 + "Never swim alone. Never swim alone."
    assert wordings(text).count(("", "Never swim alone")) == 1


PARTS = ["If it hails, ", "no salgo", "Never lend **tools**", ". ", "\n", "\n- ", "? ", "«", "🙂"]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PARTS) | st.text(max_size=4)).map("".join), max_size=3))
def test_quotes_are_exact_and_the_batch_changes_nothing(texts):
    together = Reader().extract([Excerpt(text) for text in texts])
    assert together == [read(text) for text in texts]
    for text, found in zip(texts, together, strict=True):
        assert all(c.quote and c.quote in text and c.wording.action for c in found.candidates)
        assert all(quote and quote in text for quote in found.episodes.values())


def test_asking_for_the_version_loads_no_heavy_library():
    script = (
        "import sys; from cognition.inference.reader import Reader;"
        "assert Reader().version;"
        "assert not {'numpy', 'onnxruntime', 'markdown_it', 'django'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_episode_may_be_one_line():
    lines = [
        "Said yes to the rush job. Regretted it by Wednesday.",
        "Painted over the damp patch. Peeling within a fortnight.",
        "Signed without reading it. Cost me the deposit.",
        "Booked the early ferry. Best decision of the trip.",
        "Regué a mediodía. Se quemaron todas las hojas.",
        "Fié sin apuntarlo. Cuarenta euros perdidos.",
        "Pedí tres presupuestos. Me ahorré la mitad.",
        "Salí sin cadenas. Toda la noche atrapado en el puerto.",
    ]
    assert share(bool(wordings(line)) for line in lines) >= 0.6
