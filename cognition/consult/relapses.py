"""Whether a passage of a draft chooses what a Decision turned down."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cognition.consult.decisions import NEAREST, Decided, Decisions
from cognition.consult.query import Query
from cognition.domain.conduct import LEAST_NEARNESS, clash_in, nearness
from cognition.domain.decisions import (
    DECISIONS_A_PASSAGE,
    EVERY_WORD,
    OPTIONS_READ,
    SHARED_WORDS,
    leading,
    relapse,
)
from cognition.domain.rules import Wording
from cognition.notes.decisions.choice import key_words
from cognition.recall import stances
from cognition.search.index import encoder
from cognition.search.overlap import overlaps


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
        near = self._decisions.load(pk for pk in meanings if meanings[pk] >= LEAST_NEARNESS)
        texts = {pk: f"{one.node.name} {one.node.description}" for pk, one in near.items()}
        shared = overlaps(query.stems, texts, max(NEAREST, len(texts)))
        likeliest = leading({pk: meanings[pk] + SHARED_WORDS * shared.get(pk, 0) for pk in near})
        nearest = max(meanings.values(), default=0)
        found = (
            self._choosing(query, near[pk], meanings[pk])
            if near[pk].choice.rejected
            else _opposing(query, near[pk], nearness(meanings[pk], nearest))
            for pk in likeliest[:DECISIONS_A_PASSAGE]
        )
        return sorted(filter(None, found), key=lambda one: -one.score)

    def _choosing(self, query: Query, decision: Decided, near: float) -> Relapse | None:
        """An option may be a bare word or symbol, so the judge gets the title as its condition."""
        chosen, rejected = _chosen(decision), decision.choice.rejected
        options = self._likeliest(query, rejected, chosen)
        pairs = [(query.text, Wording(decision.node.name, one)) for one in (chosen, *options)]
        as_chosen, *as_rejected = (one.keeps for one in stances.hold_against(pairs))
        named = _share_named(query, chosen, " ".join(rejected))
        most = max(as_rejected)
        score = relapse(rejected=most, chosen=as_chosen, named=named, near=near)
        return Relapse(decision, options[as_rejected.index(most)], score) if score else None

    def _likeliest(self, query: Query, options: tuple[str, ...], chosen: str) -> Sequence[str]:
        if len(options) <= OPTIONS_READ:
            return options
        named = [EVERY_WORD * _share_named(query, option, chosen) for option in options]
        order = (-(self._vectors(options) @ query.vector + named)).argsort(kind="stable")
        return [options[place] for place in order[:OPTIONS_READ]]


def _opposing(query: Query, decision: Decided, near: float) -> Relapse | None:
    [opinion] = stances.hold_against([(query.text, Wording("", _chosen(decision)))])
    score = clash_in(opinion, near)
    return Relapse(decision, "", score) if score else None


def _chosen(decision: Decided) -> str:
    return next(iter(decision.choice.taken), decision.choice.chosen or decision.node.name)


def _share_named(query: Query, option: str, others: str) -> float:
    """Of the words that set the option apart from the others."""
    own = key_words(option) - key_words(others)
    return len(own & key_words(query.text)) / max(1, len(own))


def _vectors(options: tuple[str, ...]) -> Any:
    return encoder().encode(options)
