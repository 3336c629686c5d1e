"""Reading diary entries for occasions on which a rule was followed or broken."""

from collections.abc import Iterator, Mapping

from cognition.consult.situations import Nominee, Vector, goes_against, read, seek, windows
from cognition.domain.conduct import Conduct, conduct_in, tells_of_an_occasion
from cognition.domain.rules import Wording

QUOTE_SIZE = 280
MOST_WINDOWS = 12


def occasions(
    wording: Wording, sought: Vector, entries: Mapping[int, str]
) -> Iterator[tuple[int, str, Conduct]]:
    """The key of each entry that tells of one, with the words that do."""
    nominees = {
        key: _nearest(wording, sought, parts)
        for key, entry in entries.items()
        if (parts := list(windows(entry, QUOTE_SIZE))[:MOST_WINDOWS])
    }
    for key, bearing in zip(nominees, read(list(nominees.values())), strict=True):
        quote = nominees[key].text
        if tells_of_an_occasion(bearing) and (
            conduct := conduct_in(bearing, goes_against(quote, wording))
        ):
            yield key, quote, conduct


def _nearest(wording: Wording, sought: Vector, parts: list[str]) -> Nominee:
    meanings = seek(parts) @ sought
    return Nominee(parts[meanings.argmax()], wording, round(float(meanings.max()), 3))
