"""What Active Recall needs of a judge. `pairs` is the one that ships."""

from collections.abc import Sequence
from typing import Protocol

from cognition.domain.relations import Verdict
from cognition.recall.pairs import Embedded


class PairJudge(Protocol):
    def nominate(self, rule: Embedded, nearest: Sequence[Embedded]) -> list[int]:
        """The positions in `nearest` that are worth comparing with the rule."""

    def compare(self, pairs: Sequence[tuple[Embedded, Embedded]]) -> list[Verdict]: ...
