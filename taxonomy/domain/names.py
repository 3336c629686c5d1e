"""When two names are one name written in two ways.

A variant joins the known name unasked, so the tests here would rather miss one than be wrong.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby, takewhile

from mindbase.language.accents import unaccent
from taxonomy.domain.data import read

NAME_LIMIT = 200
SHORTEST_MISSPELT = 6

_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# Letters, or a number with its decimals. A final + or # tells C from C++ and C#.
_WORD = re.compile(r"(?:\d+(?:[.,-]\d+)*|[^\d\s!-/:-@\[-`{-¿\u2000-\u206f]+)(?:[+#]+(?!\w))?")
_UNSTABLE_LETTERS = str.maketrans("", "", "aeiouyscz")


def words(text: str) -> list[str]:
    """Lower-case words with their accents, whatever separates them."""
    spaced = _CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", text))
    return _WORD.findall(re.sub("['’]", "", spaced).casefold())


def spoken(name: str) -> str:
    """A name as running text, which is how the models read it best."""
    return " ".join(words(name))


def key_of(name: str) -> str:
    """An index key that all the variants of a name share, along with a few other names."""
    letters = "".join(_standard(word) for word in words(name)).translate(_UNSTABLE_LETTERS)
    return _undoubled(letters)[:NAME_LIMIT]


def are_variants(a: str, b: str) -> bool:
    ours, theirs = words(a), words(b)
    if len(ours) == len(theirs) and all(map(same_word, ours, theirs)):
        return bool(ours) or a == b
    return len(ours) != len(theirs) and same_word(_joined(ours), _joined(theirs))


def is_misspelling(a: str, b: str, is_word: Callable[[str], bool]) -> bool:
    """One slip in one long word, which leaves its sound alone and makes it no word at all.

    `casual` is one slip from `causal`, but both are words. `sharding` is in no dictionary, but
    it does not sound like `sharing`. `macro-` and `micro-` differ where the meaning sits.
    """
    ours, theirs = words(a), words(b)
    differing = [pair for pair in zip(ours, theirs, strict=False) if not same_word(*pair)]
    if key_of(a) != key_of(b) or len(ours) != len(theirs) or len(differing) != 1:
        return False
    one, other = sorted(map(unaccent, differing[0]), key=len)
    same_start = one[:3] == other[:3] or _undoubled(one) == _undoubled(other)
    slip = len(other) >= SHORTEST_MISSPELT and same_start and _one_edit_apart(one, other)
    return slip and is_word(one) != is_word(other)


def shared_start(a: str, b: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, a, b)))


def _one_edit_apart(short: str, long: str) -> bool:
    at = shared_start(short, long)
    ours, theirs = short[at:], long[at:]
    swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return bool(theirs) and (theirs[1:] in (ours, ours[1:]) or swapped)


def _undoubled(letters: str) -> str:
    return "".join(letter for letter, _ in groupby(letters))


def same_word(a: str, b: str) -> bool:
    if a != b and frozenset((a, b)) in _distinct_pairs():
        return False
    return _standard(a) in singulars(b) or _standard(b) in singulars(a)


@lru_cache(maxsize=50_000)
def singulars(word: str) -> frozenset[str]:
    """The word in standard spelling, and whatever it may be the plural of."""
    standard = _standard(word)
    if standard in read("spelling")["not_plurals"]:
        return frozenset([standard])
    endings = _rules("plurals")
    return frozenset([standard, *(pattern.sub(ending, standard) for pattern, ending in endings)])


def _joined(parts: list[str]) -> str:
    return "".join(map(_standard, parts))


@lru_cache(maxsize=50_000)
def _standard(word: str) -> str:
    word = unaccent(word)
    word = read("spelling")["irregular"].get(word, word)
    for pattern, replacement in _rules("regional"):
        word = pattern.sub(replacement, word)
    return word


@cache
def _rules(name: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), to) for pattern, to in read("spelling")[name]]


@cache
def _distinct_pairs() -> set[frozenset[str]]:
    return {frozenset(pair.split()) for pair in read("spelling")["distinct"]}
