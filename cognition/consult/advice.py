"""The rules that fit a text, once the owner's settlements have had their say."""

from collections.abc import Sequence
from dataclasses import dataclass

from cognition.consult.matching import Match, Matcher
from cognition.consult.settlements import Disputes
from cognition.domain.settlements import Ground, Place, out_of_scope, rule_on
from cognition.models import Contradiction, Heuristic
from taxonomy.models import Node


@dataclass(frozen=True)
class Applicable:
    match: Match
    holds_in: list[Node]
    unless: list[Heuristic]
    """Its settled exceptions, whose conditions the text does not meet."""
    later: Heuristic | None = None
    """The rule for which the owner seems to have abandoned it."""


@dataclass(frozen=True)
class Overridden:
    match: Match
    holds_in: list[Node]
    reason: Ground
    by: Heuristic | None


class Advice:
    def __init__(self, matcher: Matcher, apt: Sequence[Match], here: Sequence[Place]) -> None:
        matches = {match.rule.lineage_id: match for match in apt}
        self._disputes = disputes = Disputes(matcher.view, list(matches))
        self._exceptions = [p for p in disputes.precedence if p.ground == Ground.EXCEPTION]
        self._holding = {
            lineage
            for lineage in {pair.winner for pair in self._exceptions}
            if _holds(matcher, disputes.parties[lineage], apt=lineage in matches)
        }
        self._ruling = rule_on(
            matches,
            disputes.precedence,
            holding=self._holding,
            elsewhere=out_of_scope(disputes.scopes, here),
        )
        drawn_in = (self._ruling.prevailing | self._ruling.overridden.keys()) - matches.keys()
        unread = matcher.each([disputes.parties[lineage].pk for lineage in drawn_in])
        self._matches = sorted([*apt, *unread], key=lambda match: match.order)

    def applicable(self) -> list[Applicable]:
        return [
            Applicable(match, self._disputes.homes_of(lineage), self._unless(lineage))
            for match in self._matches
            if (lineage := match.rule.lineage_id) in self._ruling.prevailing
        ]

    def overridden(self) -> list[Overridden]:
        rules = {match.rule.lineage_id: match.rule for match in self._matches}
        found = []
        for match in self._matches:
            if verdict := self._ruling.overridden.get(match.rule.lineage_id):
                ground, winner = verdict
                homes = self._disputes.homes_of(match.rule.lineage_id)
                found.append(Overridden(match, homes, ground, rules.get(winner or 0)))
        return found

    def conflicts(self, given: Sequence[Applicable]) -> list[Contradiction]:
        return self._disputes.unsettled({one.match.rule.lineage_id for one in given})

    def _unless(self, lineage: int) -> list[Heuristic]:
        winners = {pair.winner for pair in self._exceptions if pair.loser == lineage}
        return [self._disputes.parties[winner] for winner in sorted(winners - self._holding)]


def _holds(matcher: Matcher, exception: Heuristic, *, apt: bool) -> bool:
    return matcher.meets(exception.condition) if exception.condition else apt
