import pytest

from cognition.domain.ports import Excerpt
from cognition.inference.reader.sentences import read_sentences


def sentences(text):
    return list(read_sentences(Excerpt(text)))


@pytest.mark.parametrize(
    "expected",
    [
        ["Llovió.", "si llueve no salgo!", "Nada más"],
        ["Ask Dr. Ruiz about doses (e.g. 2.5 mg) first.", "Then rest."],
        ["Pack socks, maps, etc. before dawn.", "Bring tea, cups, etc.", "Go."],
        ["bueno... si llueve no salgo...", "Mañana más."],
        ["Me dijo: «No vayas. Nunca vayas solo».", "No fui."],
        ['She said "Stay home. Never go alone."', "I went."],
        ["No agenda? Decline."],
    ],
)
def test_a_sentence_ends_where_a_reader_would_stop(expected):
    assert [sentence.text for sentence in sentences(" ".join(expected))] == expected


def test_the_quote_keeps_the_markup_and_wraps_that_the_text_loses():
    written = "If a **client** is late, see [the terms](https://example.org/a) and\ncharge a fee."
    [_, sentence] = sentences(f"# Fees\n\nIf only.\n\n```\nIf a\n```\n\n- {written}")
    assert sentence.text == "If a client is late, see the terms and charge a fee."
    assert sentence.quote == written


def test_the_lines_of_a_block_quotation_are_not_the_writers():
    found = sentences("Mine.\n\n> Theirs.\nStill theirs.\n\nMine again.")
    assert [sentence.text for sentence in found] == ["Mine.", "Mine again."]


def test_only_the_first_sentence_of_an_item_continues_the_lead_in():
    found = sentences("Never:\n- lend books. They get lost.\n- skip lunch")
    assert [sentence.in_full for sentence in found] == [
        "Never: lend books.",
        "They get lost.",
        "Never: skip lunch",
    ]
