"""Reading diary entries for occasions on which a rule was followed or broken."""

from collections.abc import Iterator, Mapping

from cognition.domain.conduct import Conduct, conduct_in
from cognition.domain.rules import Wording
from cognition.judgement.situations import Nominee, Vector, read, seek, windows

QUOTE_SIZE = 280
MOST_WINDOWS = 12


def occasions(
    wording: Wording, sought: Vector, entries: Mapping[int, str]
) -> Iterator[tuple[int, str, Conduct]]:
    """The key of each entry that tells of one, with the words that do. One reading an entry."""
    nominees = {
        key: _nearest(wording, sought, parts)
        for key, entry in entries.items()
        if (parts := list(windows(entry, QUOTE_SIZE))[:MOST_WINDOWS])
    }
    for key, bearing in zip(nominees, read(list(nominees.values())), strict=True):
        if conduct := conduct_in(bearing):
            yield key, nominees[key].text, conduct


def _nearest(wording: Wording, sought: Vector, parts: list[str]) -> Nominee:
    meanings = seek(parts) @ sought
    return Nominee(parts[meanings.argmax()], wording, round(float(meanings.max()), 3))
