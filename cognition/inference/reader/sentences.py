"""A thought's own sentences, as plain text, each with the place where it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cognition.domain.ports import Excerpt
from cognition.inference.reader.lexicon import listed
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Options, Passage
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.problems import Problem

# A quotation is matched whole, so that it stays in one sentence with whoever said it.
QUOTATION_OR_END = re.compile(
    r'(?P<quotation>(?<!\w)"[^\s"][^"\n]{0,400}"|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»)'
    r"|[.!?…][)\]]?(?=\s)|\n"
)
CLOSED = (".", "!", "?")
CONTINUED = (":", ",", "…", "...")
SHORT_QUESTION = 60
"""In characters. Such a question may be a condition: "No agenda? Decline.\""""


@dataclass(frozen=True)
class Sentence:
    text: str
    quote: str
    """The same words as the thought has them, markup and line breaks included."""
    paragraph_length: int
    lead_in: str
    """What the first sentence of a list item continues, such as "Before a trip:"."""
    in_section: bool
    """It stands under a subheading or a lead-in, which may be what it is about."""

    @property
    def in_full(self) -> str:
        """As the tagger reads it, which knows "then" and "porque" far better in lower case."""
        words = f"{self.lead_in} {self.text}".split()
        shouted = [word.upper() for word in listed("continuing")]
        return " ".join(word.lower() if word in shouted else word for word in words)


def read_sentences(excerpt: Excerpt) -> Iterator[Sentence]:
    """Code is left out, and so are quotations that stand alone."""
    cursor = 0
    for passage in _passages(excerpt.text):
        above = (*excerpt.headings, *passage.lead_ins)
        lead_in = above[-1] if above and above[-1].endswith(CONTINUED) else ""
        for text in _split(passage.text):
            start, cursor = _locate(text, excerpt.text, cursor)
            if not passage.quoted and start < cursor and any(map(str.isalpha, text)):
                quote, in_section = excerpt.text[start:cursor], len(above) > 1 or bool(lead_in)
                yield Sentence(text, quote, len(passage.text), lead_in, in_section)
            lead_in = ""


def _passages(text: str) -> tuple[Passage, ...]:
    try:
        return Outline(text, Calendar(Options()), dialect=Dialect.TYPED).passages
    except Problem:  # Nested deeper than any note that can be imported.
        return ()


def _split(text: str) -> Iterator[str]:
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


def _locate(sentence: str, source: str, cursor: int) -> tuple[int, int]:
    """The shortest stretch, from the cursor on, that holds the sentence's words in their order."""
    end, found = cursor, []
    for word in re.findall(r"\w+|\S", sentence):
        if (position := source.find(word, end)) >= 0:
            end = position + len(word)
            found.append(word)
    start = end
    for word in reversed(found):
        start = source.rfind(word, cursor, start)
    return start, end
