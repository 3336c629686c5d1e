"""The marked passages that the reader learns from, drawn afresh for each epoch."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from labelled.blogs import read_blogs
from labelled.lives import read_lives
from labelled.marks import Marked, split_line
from labelled.posts import read_authors
from training import DATA
from training.reader import cutting
from training.reader.varying import Varier
from training.stories import stories

LANGUAGES = ("en", "es")
DIARIES_DRAWN = 0.75
UNMARKED_PROSE_DRAWN = 0.6
STORIES_DRAWN = 0.3
CUT_TO_LINES = 0.3
HEADED = 0.8


def sentences(language: str) -> list[str]:
    """Single sentences, with their marks written in."""
    return _lines("notes", language)


def _lines(folder: str, language: str) -> list[str]:
    files = sorted((DATA / folder).glob(f"{language}-*.txt"))
    return [line for file in files for line in file.read_text("utf-8").splitlines() if line]


def _consequences(public: Path) -> Iterator[tuple[str, str]]:
    for story in stories(public):
        yield from ((story["moral_consequence"], "good"), (story["immoral_consequence"], "bad"))


class Passages:
    def __init__(self, public: Path | None) -> None:
        self._sentences = {language: sentences(language) for language in LANGUAGES}
        self._diaries = {
            language: list(map(split_line, _lines("passages", language))) for language in LANGUAGES
        }
        for life in read_lives(DATA / "lives"):
            self._diaries[life.language] += [(each.text, each.heading) for each in life.entries]
        self._deeds = {language: _lines("endings", language) for language in LANGUAGES}
        authors = read_blogs(DATA / "blogs")
        authors += read_authors(DATA / "posts", public) if public else []
        self._prose = [passage.marked for author in authors for passage in author.passages]
        self._consequences = list(_consequences(public)) if public else []

    def draw(self, random: Random) -> Iterator[Marked]:
        for passage in self._whole(random):
            yield passage
            if random.random() < CUT_TO_LINES:
                yield from cutting.lines(passage, random)

    def endings(self, drawn: Iterable[Marked], random: Random) -> Iterator[tuple[str, str]]:
        """Endings by themselves, each with its kind: a cheap way to learn good from bad."""
        yield from dict.fromkeys(
            (passage.words(marks.why), marks.kind)
            for passage in drawn
            for marks in passage.marks
            if marks.why and marks.teaches and not marks.is_rule
        )
        yield from (each for each in self._consequences if random.random() < STORIES_DRAWN)

    def _whole(self, random: Random) -> Iterator[Marked]:
        for language, lines in self._sentences.items():
            varier = Varier(language, lines, random)
            yield from map(varier.sentence, lines)
            for line in self._deeds[language]:
                yield from varier.episodes(*line.split(" | "))
            for body, heading in self._diaries[language]:
                if len(body) <= cutting.LINE or random.random() < DIARIES_DRAWN:
                    yield varier.passage(body, heading)
        for passage in self._prose:
            for stretch in cutting.stretches(passage, headed=random.random() < HEADED):
                if stretch.marks or random.random() < UNMARKED_PROSE_DRAWN:
                    yield stretch
