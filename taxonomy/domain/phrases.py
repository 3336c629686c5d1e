"""The parts of a text that could name something, and its clauses of action and purpose."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from taxonomy.domain.data import read

LONGEST_NAME = 4
_BREAK = re.compile(r"[,;:!?¡¿()\[\]\"“”«»→—…\n]|\.(?!\w)")
_TOKEN = re.compile(r"\w+(?:[.'’]\w+)*[+#]*")


class Phrase(NamedTuple):
    text: str
    before: str
    """The word in front of it, in lower case; empty at the start of a clause."""


@cache
def listed(name: str) -> frozenset[str]:
    """A list of `words.toml`, in both languages."""
    return frozenset(word for text in read("words")[name].values() for word in text.split())


def known_technology(name: str) -> str | None:
    """Its usual spelling, if it is one of the well-known ones."""
    return _technologies().get(name.lower())


@cache
def _technologies() -> dict[str, str]:
    return {name.lower(): name for name in read("words")["technologies"]["names"]}


def language_of(text: str) -> str:
    """The likelier of en and es, by the function words that are one language's alone."""
    tokens = _TOKEN.findall(text.lower())
    counts = {name: sum(map(own.__contains__, tokens)) for name, own in _own_words().items()}
    return Counter(counts).most_common()[0][0]


@cache
def _own_words() -> dict[str, set[str]]:
    lists = {name: set(words.split()) for name, words in read("words")["function"].items()}
    shared = set.intersection(*lists.values())
    return {name: words - shared for name, words in lists.items()}


def phrases(text: str) -> Iterator[Phrase]:
    """Every short run of words that neither starts nor ends with a function word."""
    function = listed("function")
    for clause in _BREAK.split(text):
        tokens = _TOKEN.findall(clause)
        content = [at for at, token in enumerate(tokens) if token.lower() not in function]
        for place, start in enumerate(content):
            for end in content[place : place + LONGEST_NAME]:
                if end - start < LONGEST_NAME:
                    before = tokens[start - 1].lower() if start else ""
                    yield Phrase(" ".join(tokens[start : end + 1]), before)


def clause(text: str, name: str) -> str:
    """What follows the first marker of an `action` or a `purpose`, up to the next stop."""
    marker = _marker(name).search(text)
    return _BREAK.split(text[marker.end() :], maxsplit=1)[0].strip() if marker else ""


@cache
def _marker(name: str) -> re.Pattern[str]:
    markers = "|".join(map(re.escape, read("words")["clauses"][name]))
    return re.compile(rf"\b(?:{markers})\b", re.IGNORECASE)
