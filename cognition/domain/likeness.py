"""How two passages compare, word by word."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import Generic, TypeVar

from cognition.domain.phrases import words_of

ALIKE = 0.6
NEARLY_THE_SAME = 0.8
SHORTLISTED = 30

Words = Sequence[str]
Item = TypeVar("Item")


class Shortlist(Generic[Item]):
    """Spares comparing each passage with every other."""

    def __init__(self, items: Iterable[Item], words: Callable[[Item], Words]) -> None:
        self._words = words
        self._holders: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            for word in set(words(item)):
                self._holders[word].append(item)

    def near(self, item: Item) -> list[Item]:
        """The few that share its rarest words."""
        if not self._holders:
            return []
        holders = (self._holders.get(word, []) for word in dict.fromkeys(self._words(item)))
        found: dict[Item, None] = {}
        for other in chain.from_iterable(sorted(holders, key=len)):
            found[other] = None
            if len(found) == SHORTLISTED:
                break
        return list(found)


def likeness(one: Words, other: Words) -> float:
    """From 0 to 1, and 0 for all that are not alike."""
    at_most = 2 * sum(map(set(other).__contains__, one))
    if at_most < ALIKE * (len(one) + len(other)):
        return 0
    ratio = SequenceMatcher(None, one, other, autojunk=False).ratio()
    return ratio if ratio >= ALIKE else 0


def only_adds_or_drops(one: Words, other: Words) -> bool:
    """Whether the shorter is at least half of the longer, with no word replaced."""
    shorter, longer = sorted((one, other), key=len)
    rest = iter(longer)
    return 2 * len(shorter) >= len(longer) and all(word in rest for word in shorter)


def are_alike(one: Words, other: Words) -> bool:
    return only_adds_or_drops(one, other) or likeness(one, other) > 0


def is_touched_up(before: str, after: str) -> bool:
    """Other figures make another fact, as in the lines of a log."""
    one, other = words_of(before), words_of(after)
    same_figures = [*filter(str.isdigit, one)] == [*filter(str.isdigit, other)]
    return only_adds_or_drops(one, other) or (
        same_figures and likeness(one, other) >= NEARLY_THE_SAME
    )
