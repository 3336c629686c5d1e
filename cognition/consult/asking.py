"""Consult: the rules that apply to a situation."""

from dataclasses import dataclass, field
from datetime import datetime

from cognition.consult.advice import Advice, Applicable, Overridden
from cognition.consult.matching import Match, Matcher, Shelf
from cognition.consult.settlements import places_named
from cognition.consult.view import View
from cognition.domain.consult import DEFAULT_LIMIT, MOST_RULES, SITUATION_LIMIT, least_relevance
from cognition.models import Contradiction
from cognition.recall.vectors import reembed_rules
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
    applicable: list[Applicable] = field(default_factory=list)
    overridden: list[Overridden] = field(default_factory=list)
    hidden: list[Hidden] = field(default_factory=list)
    conflicts: list[Contradiction] = field(default_factory=list)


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
    """Stores nothing. `project` and `domain` choose between rules that each hold in their own."""
    situation = clean_text(situation, field="situation", limit=SITUATION_LIMIT)
    if as_of:
        require_owner(actor)
    view = View(lens_named(mode, as_of=as_of), as_of, for_agent=actor.is_agent)
    here = places_named(view, project=project, domain=domain)
    shelf = Shelf(view)
    if not shelf.size:
        return Consultation(view.lens.name)
    reembed_rules()
    matcher = Matcher(shelf, situation)
    advice = Advice(matcher, _apt(matcher.best(view.shown(), MOST_RULES), shelf), here)
    applicable = advice.applicable()[:limit]
    hidden = [
        Hidden(match, reason_hidden(test))
        for match in _apt(matcher.best(view.hidden(), HIDDEN_READ), shelf)
        if (test := view.lens.hides_because(match.rule))
    ]
    return Consultation(
        view.lens.name, applicable, advice.overridden(), hidden, advice.conflicts(applicable)
    )


def _apt(matches: list[Match], shelf: Shelf) -> list[Match]:
    least = least_relevance([match.bearing.relevance for match in matches], shelf.size)
    return [match for match in matches if match.bearing.relevance >= least]
