"""Consult: the rules that apply to a situation, and the times that the owner was there before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from cognition.consult.advice import Advice, Applicable, Overridden
from cognition.consult.decisions import Bearing, Decisions, Superseded
from cognition.consult.later import later_rules
from cognition.consult.matching import Match, Matcher
from cognition.consult.not_relevant import Marked, marks_for, with_their_rules
from cognition.consult.precedents import Passage, Precedent, as_precedents, passages_like
from cognition.consult.settlements import places_named
from cognition.consult.view import View
from cognition.domain.consult import DEFAULT_LIMIT, MOST_PRECEDENTS, MOST_RULES, SITUATION_LIMIT
from cognition.domain.relevance import least_nearness, least_relevance
from cognition.models import Contradiction, Heuristic, NotRelevant
from cognition.rules.modes import lens_named, reason_hidden
from mindbase.actors import Actor
from mindbase.refusals import require_owner
from mindbase.text import clean_text

HIDDEN_READ = 4


@dataclass(frozen=True)
class Hidden:
    match: Match
    reason: str


@dataclass(frozen=True)
class Consultation:
    mode: str
    applicable: list[Applicable]
    overridden: list[Overridden]
    hidden: list[Hidden]
    conflicts: list[Contradiction]
    precedents: list[Precedent]
    not_relevant: list[Marked]
    """What would have been given, had the owner not turned it down."""
    decisions: list[Bearing]
    superseded: list[Superseded]


def consult(
    *,
    actor: Actor,
    situation: str,
    mode: str | None = None,
    limit: int = DEFAULT_LIMIT,
    as_of: datetime | None = None,
    project: str = "",
    domain: str = "",
) -> Consultation:
    """The situation is not stored. `project` and `domain` choose between scoped rules.

    With a `project`, the Decisions of the others are left out.
    """
    situation = clean_text(situation, field="situation", limit=SITUATION_LIMIT)
    if as_of:
        require_owner(actor)
    view = View(lens_named(mode, as_of=as_of), as_of, for_agent=actor.is_agent)
    here = places_named(view, project=project, domain=domain)
    matcher = Matcher(view, situation)
    sieve = Sieve(marks_for(matcher.query, view))
    apt = sieve.rules(matcher.applying(view.shown(), MOST_RULES))
    least = least_relevance(match.signs.relevance for match in apt)
    advice = Advice(matcher, [match for match in apt if match.signs.relevance >= least], here)
    sieved = [one for one in advice.applicable() if sieve.rules([one.match])]
    applicable = _later_first(sieved, view)[:limit]
    hidden = [
        Hidden(match, reason_hidden(test))
        for match in sieve.rules(matcher.applying(view.hidden(), HIDDEN_READ))
        if match.signs.relevance >= least
        if (test := view.lens.hides_because(match.rule))
    ]
    passages = [] if view.for_agent else sieve.passages(passages_like(matcher.query, view))
    decided = Decisions.at(view, here).bearing_on(matcher.query, sieve.admits_decision)
    return Consultation(
        view.lens.name,
        applicable,
        advice.overridden(),
        hidden,
        advice.conflicts(applicable),
        as_precedents(passages, matcher.query, view),
        with_their_rules([mark for mark in sieve.marks if mark in sieve.used]),
        *decided,
    )


class Sieve:
    """Takes out what is marked as not relevant, and notes which marks did so."""

    def __init__(self, marks: Sequence[NotRelevant]) -> None:
        self.marks = marks
        self.used: set[NotRelevant] = set()

    def rules(self, matches: Sequence[Match]) -> list[Match]:
        return [m for m in matches if self._passes("lineage_id", m.rule.lineage_id)]

    def passages(self, passages: Sequence[Passage]) -> list[Passage]:
        passing = (p for p in passages if self._passes("thought_id", p.thought.pk))
        best = list(islice(passing, MOST_PRECEDENTS))
        least = least_nearness(passage.nearness for passage in best)
        return [passage for passage in best if passage.nearness >= least]

    def admits_decision(self, pk: int) -> bool:
        return self._passes("decision_id", pk)

    def _passes(self, key: str, pk: int) -> bool:
        against = {mark for mark in self.marks if getattr(mark, key) == pk}
        self.used |= against
        return not against


def _later_first(applicable: Sequence[Applicable], view: View) -> list[Applicable]:
    """An abandoned rule names the later one, and follows it where both apply."""
    places = {one.match.rule.lineage_id: place for place, one in enumerate(applicable)}
    later = later_rules(view, places)
    named = [replace(one, later=later.get(one.match.rule.lineage_id)) for one in applicable]
    return sorted(named, key=lambda one: _place(one.match.rule.lineage_id, places, later))


def _place(
    lineage: int, places: Mapping[int, int], later: Mapping[int, Heuristic]
) -> tuple[int, int]:
    """A rule moves up to the best place of those that were abandoned for it, just before them."""
    earlier = [places[pk] for pk, rule in later.items() if rule.lineage_id == lineage]
    return min([places[lineage], *earlier]), lineage in later
