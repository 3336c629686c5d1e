"""Open contradictions, and what settled ones decided."""

from datetime import datetime
from typing import Literal

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _

from cognition.domain.contradictions import groups, later_belief
from cognition.domain.modes import Lens
from cognition.domain.relations import Relation
from cognition.domain.rules import Review
from cognition.models import Contradiction, Heuristic
from cognition.rules.lookup import details, quotes_of
from cognition.rules.modes import passing
from mindbase.refusals import Missing, Refusal
from taxonomy.domain.facets import DOMAIN, PROJECT
from taxonomy.models import Node
from taxonomy.queries.filters import targets_meant

SCOPE_KINDS = (PROJECT, DOMAIN)
REVIEWED = Q(a__review=Review.APPROVED) | Q(b__review=Review.APPROVED)


def detailed() -> QuerySet[Contradiction]:
    return (
        Contradiction.objects.filter(withdrawn=False)
        .select_related("a__lineage", "b__lineage", "a_scope", "b_scope")
        .prefetch_related(*details("a__"), *details("b__"))
    )


def contradiction_by_id(pk: int) -> Contradiction:
    found = detailed().filter(pk=pk).first()
    if found is None:
        raise Missing(_("There is no contradiction %(id)s.") % {"id": pk})
    return found


def open_contradictions(lens: Lens) -> QuerySet[Contradiction]:
    """Those whose two sides the lens shows. One between two unreviewed rules ranks last."""
    shown = passing(lens.visibility, through="a__") & passing(lens.visibility, through="b__")
    return (
        detailed()
        .filter(shown, open=True)
        .order_by(Case(When(REVIEWED, then=0), default=1), "-score", "id")
    )


def involving(*lineage_ids: int) -> QuerySet[Contradiction]:
    versions = list(Heuristic.objects.filter(lineage__in=lineage_ids).values_list("id", flat=True))
    return Contradiction.objects.filter(Q(a__in=versions) | Q(b__in=versions), withdrawn=False)


def between(lineage_id: int, other_id: int) -> QuerySet[Contradiction]:
    return involving(lineage_id) & involving(other_id)


def open_groups(lens: Lens) -> dict[int, list[int]]:
    """By the id of the rule that they share, the ids of contradictions to settle together."""
    rows = open_contradictions(lens).values_list("pk", "a", "b")
    return groups({pk: (a, b) for pk, a, b in rows})


def precedence() -> list[tuple[int, int]]:
    """(winner, loser) lineages. A settlement outlives the versions that it was made between."""
    settled = Contradiction.objects.exclude(winner="")
    rows = settled.values_list("winner", "a__lineage_id", "b__lineage_id")
    return [(a, b) if winner == "a" else (b, a) for winner, a, b in rows]


def scope_named(name: str, *, field: str) -> Node:
    found = targets_meant(name, SCOPE_KINDS)
    if len(found) != 1:
        message = _("“%(name)s” names %(count)d projects or domains. Name one, or give `id:12`.")
        raise Refusal(message % {"name": name, "count": len(found)}, field=field)
    return found[0]


def change_of_mind(contradiction: Contradiction) -> Literal["a", "b"] | None:
    """The newer belief, when the two sides were written far apart. An exception refines."""
    if contradiction.kind == Relation.EXCEPTION:
        return None
    return later_belief(_dates(contradiction.a), _dates(contradiction.b))


def _dates(rule: Heuristic) -> list[datetime]:
    return [quote.written_at for quote in quotes_of(rule) if quote.written_at]
