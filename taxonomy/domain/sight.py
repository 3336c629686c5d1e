"""How much of the facets a question may draw on."""

from enum import IntEnum


class Sight(IntEnum):
    """Each is narrower than the one before."""

    ALL = 0
    CONFIRMED = 1
    SHARED = 2
    """An agent's: what the owner shared, and the confirmed facets of that."""

    @staticmethod
    def of(*, agent: bool) -> "Sight":
        return Sight.SHARED if agent else Sight.ALL

    def narrowed(self, *, suggested: bool) -> "Sight":
        return self if suggested else max(self, Sight.CONFIRMED)
