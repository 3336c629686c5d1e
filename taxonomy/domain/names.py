"""When two names are one name written in two ways.

A variant joins the known name unasked, so only case, accents, separators, number and regional
spelling count. A slip of the finger does not: `casual` is one from `causal`.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby

from taxonomy.domain.data import read

NAME_LIMIT = 200

_LATIN_ACCENTS = re.compile(r"(?<=[a-zA-Z])[\u0300-\u036f]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# Letters, or a number with its decimals. A final + or # tells C from C++ and C#.
_WORD = re.compile(r"(?:\d+(?:[.,-]\d+)*|[^\d\s!-/:-@\[-`{-¿\u2000-\u206f]+)(?:[+#]+(?!\w))?")
_UNSTABLE_LETTERS = str.maketrans("", "", "aeiouyscz")


def unaccent(text: str) -> str:
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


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
    return "".join(letter for letter, _ in groupby(letters))[:NAME_LIMIT]


def are_variants(a: str, b: str) -> bool:
    ours, theirs = words(a), words(b)
    if len(ours) == len(theirs) and all(map(same_word, ours, theirs)):
        return bool(ours) or a == b
    return len(ours) != len(theirs) and same_word(_joined(ours), _joined(theirs))


def same_word(a: str, b: str) -> bool:
    if a != b and frozenset((a, b)) in _distinct_pairs():
        return False
    return _standard(a) in singulars(b) or _standard(b) in singulars(a)


def singulars(word: str) -> set[str]:
    """The word in standard spelling, and whatever it may be the plural of."""
    standard = _standard(word)
    if standard in read("spelling")["not_plurals"]:
        return {standard}
    endings = _rules("plurals")
    return {standard, *(pattern.sub(ending, standard) for pattern, ending in endings)}


def _joined(parts: list[str]) -> str:
    return "".join(map(_standard, parts))


def _standard(word: str) -> str:
    word = unaccent(word)
    for pattern, replacement in _rules("regional"):
        word = pattern.sub(replacement, word)
    return str(read("spelling")["irregular"].get(word, word))


@cache
def _rules(name: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), to) for pattern, to in read("spelling")[name]]


@cache
def _distinct_pairs() -> set[frozenset[str]]:
    return {frozenset(pair.split()) for pair in read("spelling")["distinct"]}
