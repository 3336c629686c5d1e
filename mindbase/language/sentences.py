"""Where a sentence ends, in notes as people type them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mindbase.language.lists import read_lists

# A quotation is matched whole, so that it stays in one sentence with whoever said it.
QUOTATION_OR_END = re.compile(
    r'(?P<quotation>(?<!\w)"[^\s"][^"\n]{0,400}"|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»)'
    r"|[.!?…][)\]]?(?=\s)|\n"
)
CLOSED = (".", "!", "?")
_LISTS = read_lists(__package__, "sentences")
CONTINUING: tuple[str, ...] = tuple(_LISTS["continuing"])


def split_sentences(text: str) -> list[str]:
    bounds = [0, *sentence_ends(text), len(text)]
    sentences = (" ".join(text[start:end].split()) for start, end in pairwise(bounds))
    return list(filter(None, sentences))


def sentence_ends(text: str) -> Iterator[int]:
    """The offset after each sentence that more text follows."""
    start = 0
    for mark in QUOTATION_OR_END.finditer(text):
        if _ends_sentence(text, start, mark):
            start = mark.end()
            yield start


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    following = text[mark.end() : mark.end() + 2].strip()[:1]
    if mark["quotation"]:
        return mark[0][:-1].endswith(CLOSED) and following.isupper()
    if mark[0] == "?":
        return True
    if mark[0] == "\n":
        return not text[mark.end() : mark.end() + 12].lower().startswith(CONTINUING)
    last_word = text[max(start, mark.start() - 12) : mark.start()].rpartition(" ")[2].lower()
    if text.endswith(("...", "…"), start, mark.end()) or last_word in _LISTS["closing"]:
        return following.isupper()
    return last_word.lstrip("(") not in _LISTS["abbreviations"]
