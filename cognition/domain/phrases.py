"""Finding words in a text, in any case or accents, and never inside a longer word."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from mindbase.language.accents import plain

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
"""Thai, Japanese and Chinese, where each character counts as a word."""
WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
INVISIBLE = re.compile("[\u00ad\u200b-\u200d]")
HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


def _unaccented(text: str) -> str:
    return text if text.isascii() else plain(INVISIBLE.sub("", text))


def words_of(text: str) -> list[str]:
    return WORD.findall(_unaccented(text).casefold())


@dataclass(frozen=True)
class Phrases:
    each: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        return cls(tuple(tuple(words_of(text)) for text in texts))

    def __bool__(self) -> bool:
        return bool(self.each)

    def may_be_in(self, texts: Iterable[str]) -> bool:
        """Quick to ask of many. If not, neither they nor longer words are in any of the texts."""
        folded = "\n".join(map(_unaccented, texts)).casefold()
        return any(words[0] in folded for words in self.each)

    def occur_in(self, text: str) -> bool:
        """A name in a tag or a file name, such as "AnaDivorce", is a word too."""
        bare = _unaccented(text)
        folded = bare.casefold()
        likely = [f" {' '.join(words)} " for words in self.each if words[0] in folded]
        spellings = (bare, HUMP.sub(" ", bare)) if likely else ()
        spaced = (f" {' '.join(words_of(spelling))} " for spelling in spellings)
        return any(phrase in whole for whole in spaced for phrase in likely)

    def longer_words(self, text: str) -> set[str]:
        """Those that start with one of these words, such as a plural or another name."""
        folded = _unaccented(text).casefold()
        stems = tuple(words[0] for words in self.each if len(words) == 1 and words[0] in folded)
        found = WORD.findall(folded) if stems else ()
        return {word for word in found if word.startswith(stems) and word not in stems}
