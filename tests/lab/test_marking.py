import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from cognition.lab.marking import highlight, word_diff
from cognition.lab.tags import percent

TEXT = st.text(alphabet="ab <>&\"'ñ\n", max_size=40)


def words_without(tag, markup):
    kept = re.sub(rf"<{tag}>.*?</{tag}>", "", markup)
    return unescape(re.sub(r"</?(span|ins|del)>", "", kept)).split()


@given(TEXT, TEXT)
def test_a_diff_holds_both_wordings_exactly(old, new):
    markup = word_diff(old, new)
    assert words_without("ins", markup) == old.split()
    assert words_without("del", markup) == new.split()


@given(TEXT, TEXT.filter(bool), TEXT)
def test_highlighting_adds_one_mark_and_nothing_else(before, quote, after):
    pieces = re.split("</?mark>", highlight(before + quote + after, quote))
    assert "<" not in "".join(pieces)
    assert unescape(pieces[1]) == quote
    assert unescape("".join(pieces)) == before + quote + after


def test_a_long_passage_is_cut_at_whole_words_around_the_quote():
    marked = highlight("alpha beta gamma THE RULE delta epsilon zeta", "THE RULE", reach=8)
    assert marked == "… gamma <mark>THE RULE</mark> delta …"


def test_only_full_integrity_reads_as_a_hundred_per_cent():
    assert [percent(share) for share in (0.29, 0.9999, 1.0)] == ["29%", "99%", "100%"]
