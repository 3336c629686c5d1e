"""How two passages compare, word by word."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from cognition.domain.phrases import words_of

ALIKE = 0.6
NEARLY_THE_SAME = 0.8

Words = Sequence[str]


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
