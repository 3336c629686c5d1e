import pytest

from cognition.domain.ports import Excerpt
from cognition.inference.reader.passages import BODY_CHARACTERS, stretches


def sentences(text):
    return [sentence for each in stretches(Excerpt(text)) for sentence in each.sentences]


@pytest.mark.parametrize(
    "expected",
    [
        ["Llovió.", "si llueve no salgo!", "Nada más"],
        ["Ask Dr. Ruiz about doses (e.g. 2.5 mg) first.", "Then rest."],
        ["Pack socks, maps, etc. before dawn.", "Bring tea, cups, etc.", "Go."],
        ["bueno... si llueve no salgo...", "Mañana más."],
        ["Me dijo: «No vayas. Nunca vayas solo».", "No fui."],
        ['She said "Stay home. Never go alone."', "I went."],
    ],
)
def test_a_sentence_ends_where_a_reader_would_stop(expected):
    assert [sentence.text for sentence in sentences(" ".join(expected))] == expected


def test_the_quote_keeps_the_markup_and_wraps_that_the_text_loses():
    written = "If a **client** is late, see [the terms](https://example.org/a) and\ncharge a fee."
    note = f"# Fees\n\nIf only.\n\n```\nIf a\n```\n\n- {written}"
    [_, sentence] = sentences(note)
    assert sentence.text == "If a client is late, see the terms and charge a fee."
    assert note[slice(*sentence.written)] == written


def test_the_lines_of_a_block_quotation_are_not_the_writers():
    found = sentences("Mine.\n\n> Theirs.\nStill theirs.\n\nMine again.")
    assert [sentence.text for sentence in found] == ["Mine.", "Mine again."]


def test_a_passage_is_read_whole_under_its_nearest_heading_or_lead_in():
    note = Excerpt("Slow day. Rain.\n\nNever:\n- lend books. They get lost.", ("2024", "Home"))
    assert [each.text for each in stretches(note)] == [
        "Home\nSlow day. Rain.",
        "Never:\nlend books. They get lost.",
    ]


@pytest.mark.parametrize("joint", [". ", " "])
def test_a_long_passage_is_read_in_stretches_that_leave_no_word_out(joint):
    words = [f"word{number}" for number in range(900)]
    parted = list(stretches(Excerpt(joint.join(words))))
    assert {word.strip(".") for each in parted for word in each.body.split()} == set(words)
    assert all(sum(len(s.text) for s in each.sentences) <= BODY_CHARACTERS for each in parted)
