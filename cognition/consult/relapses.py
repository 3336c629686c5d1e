"""Whether a passage of a draft chooses what a Decision turned down."""

from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from typing import Any

from cognition.consult.decisions import Decided, Decisions
from cognition.consult.query import Query
from cognition.domain.conduct import LEAST_NEARNESS, clash_in, nearness
from cognition.domain.decisions import DECISIONS_A_PASSAGE, EVERY_WORD, relapse
from cognition.domain.rules import Wording
from cognition.notes.decisions.choice import key_words
from cognition.recall import stances
from cognition.search.index import encoder


@dataclass(frozen=True)
class Relapse:
    decision: Decided
    option: str
    """Empty when the Decision lists none, and the passage goes against what it chose."""
    score: float


class Relapses:
    def __init__(self, decisions: Decisions) -> None:
        self._decisions = Decisions(decisions.view, decisions.in_force())
        self._vectors = cache(_vectors)

    def in_passage(self, query: Query) -> list[Relapse]:
        meanings = self._decisions.meanings(query)
        near = [pk for pk in meanings if meanings[pk] >= LEAST_NEARNESS]
        read = self._decisions.load(nlargest(DECISIONS_A_PASSAGE, near, meanings.__getitem__))
        nearest = max(meanings.values(), default=0)
        found = (self._read(query, read[pk], nearness(meanings[pk], nearest)) for pk in read)
        return sorted(filter(None, found), key=lambda one: -one.score)

    def _read(self, query: Query, decision: Decided, near: float) -> Relapse | None:
        choice = decision.choice
        chosen = Wording("", next(iter(choice.taken), choice.chosen or decision.node.name))
        if not choice.rejected:
            score = clash_in(stances.hold_against([(query.text, chosen)])[0], near)
            return Relapse(decision, "", score) if score else None
        option = self._likeliest(query, choice.rejected, chosen.action)
        pairs = [(query.text, Wording("", option)), (query.text, chosen)]
        as_rejected, as_chosen = stances.hold_against(pairs)
        score = relapse(as_rejected.keeps, as_chosen.keeps, near)
        return Relapse(decision, option, score) if score else None

    def _likeliest(self, query: Query, options: tuple[str, ...], chosen: str) -> str:
        said, common = key_words(query.text), key_words(chosen)
        own = [key_words(option) - common for option in options]
        named = [EVERY_WORD * len(words & said) / max(1, len(words)) for words in own]
        return options[int((self._vectors(options) @ query.vector + named).argmax())]


def _vectors(options: tuple[str, ...]) -> Any:
    return encoder().encode(options)
