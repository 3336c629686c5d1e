"""What Active Recall needs of a judge. `pairs` is the one that ships."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from cognition.domain.relations import Verdict
from cognition.domain.rules import Wording


class PairJudge(Protocol):
    def nominate(self, meanings: Mapping[int, float]) -> list[int]:
        """Of the rules nearest to a new one, by id with their cosines, those worth comparing."""

    def compare(self, pairs: Sequence[tuple[Wording, Wording]]) -> list[Verdict]: ...
