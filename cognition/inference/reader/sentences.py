"""Where a sentence ends, in notes as people type them."""

import re
from collections.abc import Iterator

from cognition.inference.reader.lexicon import listed

# A quotation is matched whole, so that it stays in one sentence with whoever said it.
QUOTATION_OR_END = re.compile(
    r'(?P<quotation>(?<!\w)"[^\s"][^"\n]{0,400}"|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»)'
    r"|[.!?…][)\]]?(?=\s)|\n"
)
CLOSED = (".", "!", "?")
SHORT_QUESTION = 60
"""In characters. Such a question may be a condition: "No agenda? Decline.\""""


def split_sentences(text: str) -> Iterator[str]:
    start = 0
    for mark in QUOTATION_OR_END.finditer(text):
        if _ends_sentence(text, start, mark):
            yield " ".join(text[start : mark.end()].split())
            start = mark.end()
    if rest := " ".join(text[start:].split()):
        yield rest


def _ends_sentence(text: str, start: int, mark: re.Match[str]) -> bool:
    following = text[mark.end() : mark.end() + 2].strip()[:1]
    if mark["quotation"]:
        return mark[0][:-1].endswith(CLOSED) and following.isupper()
    if mark[0] == "?":
        return mark.start() - start > SHORT_QUESTION
    if mark[0] == "\n":
        return not text[mark.end() : mark.end() + 12].lower().startswith(listed("continuing"))
    last_word = text[max(start, mark.start() - 12) : mark.start()].rpartition(" ")[2]
    if text.endswith(("...", "…"), start, mark.end()) or last_word.lower() in listed("closing"):
        return following.isupper()
    return last_word.lstrip("(").lower() not in listed("abbreviations")
