"""A thought's own words as the tagger reads them, and the way back to what was written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from cognition.domain.marks import Span
from cognition.domain.ports import Excerpt
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Options, Passage
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.problems import Problem
from mindbase.language.sentences import CONTINUING, split_sentences

BODY_CHARACTERS = 750
"""With its heading, this fits the tagger. A longer passage is read in stretches."""
HEADING_CHARACTERS = 120


@dataclass(frozen=True)
class Sentence:
    text: str
    written: Span
    """Its place in the thought, which may have markup and line breaks within it."""


@dataclass(frozen=True)
class Stretch:
    """A passage, or as much of a long one as is read at once."""

    heading: str
    sentences: Sequence[Sentence]

    @property
    def body(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def body_start(self) -> int:
        return len(self.heading) + 1 if self.heading else 0

    @property
    def text(self) -> str:
        return f"{self.heading}\n{self.body}" if self.heading else self.body

    def sentence_at(self, place: int) -> int:
        """The heading counts with the first."""
        end = self.body_start
        for number, sentence in enumerate(self.sentences):
            end += len(sentence.text) + 1
            if place < end:
                return number
        raise IndexError(place)

    def written(self, spans: Sequence[Span]) -> Span:
        """Where the thought has the sentences that these spans lie in."""
        first, last = self.sentence_at(min(spans)[0]), self.sentence_at(max(spans)[1] - 1)
        return self.sentences[first].written[0], self.sentences[last].written[1]


def stretches(excerpt: Excerpt) -> Iterator[Stretch]:
    """Code is left out, and so are quotations that stand alone."""
    cursor = 0
    for passage in _passages(excerpt.text):
        sentences = []
        for text in _pieces(passage.text):
            start, cursor = _locate(text, excerpt.text, cursor)
            if not passage.quoted and start < cursor and any(map(str.isalpha, text)):
                ends_line = excerpt.text[cursor : cursor + 3].lstrip(" ").startswith("\n")
                sentences.append(Sentence(_legible(text, ends_line), (start, cursor)))
        heading = ("", *excerpt.headings, *passage.heading_path)[-1]
        heading = " ".join(heading.split())[-HEADING_CHARACTERS:].strip()
        yield from (Stretch(heading, each) for each in _overlapping(sentences))


def _passages(text: str) -> tuple[Passage, ...]:
    try:
        return Outline(text, Calendar(Options()), dialect=Dialect.TYPED).passages
    except Problem:  # Nested deeper than any note that can be imported.
        return ()


def _pieces(text: str) -> Iterator[str]:
    for sentence in split_sentences(text):
        yield from wrap(sentence, BODY_CHARACTERS - 1, break_on_hyphens=False)


def _legible(sentence: str, ends_line: bool) -> str:
    """The tagger sees no line breaks, and knows "then" and "porque" far better in lower case."""
    shouted = [word.upper() for word in CONTINUING]
    calm = " ".join(word.lower() if word in shouted else word for word in sentence.split())
    return f"{calm}." if ends_line and calm[-1].isalnum() else calm


def _overlapping(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Each stretch opens with the last sentence of the one before, if there is room."""
    stretch: list[Sentence] = []
    for sentence in sentences:
        if not _fits([*stretch, sentence]):
            yield stretch
            stretch = stretch[-1:] if _fits([stretch[-1], sentence]) else []
        stretch.append(sentence)
    if stretch:
        yield stretch


def _fits(sentences: Sequence[Sentence]) -> bool:
    return sum(len(sentence.text) for sentence in sentences) <= BODY_CHARACTERS


def _locate(sentence: str, source: str, cursor: int) -> Span:
    """The shortest span, from the cursor on, that holds the sentence's words in their order."""
    end, found = cursor, []
    for word in re.findall(r"\w+|\S", sentence):
        if (position := source.find(word, end)) >= 0:
            end = position + len(word)
            found.append(word)
    start = end
    for word in reversed(found):
        start = source.rfind(word, cursor, start)
    return start, end
