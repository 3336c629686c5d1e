"""The marked passages that the reader learns from, drawn afresh for each epoch."""

from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from random import Random

from labelled.lives import read_lives
from labelled.marks import Marked
from labelled.posts import read_authors
from training.reader.varying import Varier
from training.stories import stories

DATA = Path(__file__).parents[1] / "data"

LANGUAGES = ("en", "es")
SENTENCES_DRAWN = 0.85
STORIES_DRAWN = 0.5
UNMARKED_POSTS_DRAWN = 0.5


def sentences(language: str) -> list[str]:
    """Single sentences, with their marks written in."""
    files = sorted((DATA / "notes").glob(f"{language}-*.txt"))
    return [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]


def _loose(language: str) -> Iterator[tuple[str, str]]:
    for file in sorted((DATA / "passages").glob(f"{language}-*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            heading, _, body = line.rpartition(" :: ")
            yield heading, body


def _consequences(public: Path) -> Iterator[tuple[str, str]]:
    for story in stories(public):
        yield from ((story["moral_consequence"], "good"), (story["immoral_consequence"], "bad"))


class Passages:
    def __init__(self, public: Path | None) -> None:
        self._sentences = {language: sentences(language) for language in LANGUAGES}
        self._passages = {language: list(_loose(language)) for language in LANGUAGES}
        for life in read_lives(DATA / "lives"):
            self._passages[life.language] += [(each.heading, each.text) for each in life.entries]
        authors = read_authors(DATA / "posts", public) if public else []
        self._consequences = list(_consequences(public)) if public else []
        self._posts = [passage.marked for author in authors for passage in author.passages]

    def draw(self, random: Random) -> Iterator[Marked]:
        for language, lines in self._sentences.items():
            varier = Varier(language, lines, random)
            yield from starmap(varier.passage, self._passages[language])
            yield from map(varier.sentence, random.sample(lines, int(SENTENCES_DRAWN * len(lines))))
        yield from (p for p in self._posts if p.marks or random.random() < UNMARKED_POSTS_DRAWN)

    def endings(self, drawn: list[Marked], random: Random) -> Iterator[tuple[str, str]]:
        """Endings by themselves, each with its kind: a cheap way to learn good from bad."""
        for passage in drawn:
            for marks in passage.marks:
                if marks.why and marks.teaches and not marks.is_rule:
                    yield passage.words(marks.why), marks.kind
        yield from (each for each in self._consequences if random.random() < STORIES_DRAWN)
