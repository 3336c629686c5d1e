"""Other ways in which the same sentences could have been typed."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from cognition.inference.reader.labels import Kind, Role
from training.extractor.examples import FOLDER, Example, Piece

UNACCENTED = str.maketrans("áéíóúüÁÉÍÓÚ", "aeiouuAEIOU", "¿¡'")
COMMAS = str.maketrans("", "", ",")


class Augmenter:
    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self._random = random
        self._glue = tomllib.loads((FOLDER / "glue.toml").read_text(encoding="utf-8"))
        self._conditionals: dict[str, list[Example]] = {language: [] for language in self._glue}
        for example in filter(_is_bare_conditional, examples):
            self._conditionals[example.language].append(example)

    def vary(self, example: Example) -> Example:
        return self._mistype(self._surround(example))

    def _surround(self, example: Example) -> Example:
        """Openers and asides go to rules and non-rules alike, so that they prove nothing."""
        choose, glue = self._random.choice, self._glue[example.language]
        pieces, luck = example.pieces, self._random.random()
        if example.kind == Kind.DOUBT or "?" in example.text:
            return example
        if luck < 0.12 and _is_bare_conditional(example):
            second = choose(self._conditionals[example.language]).pieces
            pieces = (*_unended(pieces), (Role.OUTSIDE, choose(glue["joints"])), *_lowered(second))
        elif 0.12 <= luck < 0.26:
            pieces = ((Role.OUTSIDE, choose(glue["openers"])), *_lowered(pieces))
        elif 0.26 <= luck < 0.30:
            pieces = (*_unended(pieces), (Role.OUTSIDE, choose(glue["asides"])))
        elif 0.30 <= luck < 0.34 and example.kind >= Kind.RULE:
            return _disowned(example, choose(glue["disowning"]))
        return replace(example, pieces=pieces)

    def _mistype(self, example: Example) -> Example:
        slips: list[tuple[float, Callable[[str], str]]] = [
            (0.25, lambda words: words.translate(UNACCENTED)),
            (0.25, lambda words: words.translate(COMMAS)),
            (0.25, str.lower),
            (0.01, str.upper),
        ]
        pieces = _unended(example.pieces) if self._random.random() < 0.35 else example.pieces
        for chance, slip in slips:
            if self._random.random() < chance:
                pieces = tuple((role, slip(words)) for role, words in pieces)
        return replace(example, pieces=pieces)


def _is_bare_conditional(example: Example) -> bool:
    """A short rule with one condition, and no preamble."""
    roles = [role for role, _ in example.pieces if role != Role.OUTSIDE]
    outside = sum(len(words) for role, words in example.pieces if role == Role.OUTSIDE)
    return roles == [Role.LEADING, Role.ACTION] and outside <= 12 and len(example.text) < 80


def _disowned(example: Example, frame: str) -> Example:
    words = "".join(words for _, words in _lowered(_unended(example.pieces)))
    return Example(example.language, Kind.NONE, ((Role.OUTSIDE, frame.format(words)),))


def _unended(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    role, words = pieces[-1]
    return (*pieces[:-1], (role, words.rstrip(".")))


def _lowered(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    role, words = pieces[0]
    return ((role, re.sub(r"^(?!I\b)\w", lambda first: first[0].lower(), words)), *pieces[1:])
