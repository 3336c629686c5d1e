"""Which lessons lie near a lesson or a passage, by stored vectors alone: no model runs."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Exists, F, OuterRef, QuerySet

from cognition.domain.contradictions import Resolution
from cognition.domain.mirror import FITS, LIFT, SAME_LESSON, likeness
from cognition.mirror.lessons import dated_evidence, live_rules
from cognition.models import Heuristic
from cognition.rules.contradictions import involving
from cognition.search.index import RULES, THOUGHTS
from semantics.weights import Floats

MOST_NEAR = 30
FEWEST_ASKED = 10

# The ORM cannot join on a distance. OFFSET keeps the rules' many vectors on the outside of the
# loop, where they are read once, and has each distance worked out once.
NEAR = """
    WITH asked AS MATERIALIZED ({asked})
    SELECT owner, row_id, distance FROM (
        SELECT owner, row_id, distance,
            row_number() OVER (PARTITION BY owner ORDER BY distance, row_id) AS place
        FROM ({known}) known, LATERAL (
            SELECT owner, vector <#> known.vector AS distance FROM asked OFFSET 0
        ) pairs WHERE distance <= %s
    ) ranked WHERE place <= %s ORDER BY owner, place
"""


class Passage(NamedTuple):
    thought_id: int
    vectors: Floats


def most_to_ask(pairs: int) -> int:
    """How many can be compared with every rule, within that many comparisons."""
    return max(FEWEST_ASKED, pairs // max(1, live_rules().count()))


def kin_of(lineages: Collection[int], least: float = SAME_LESSON) -> dict[int, list[int]]:
    """For each, the other live lessons that say much the same.

    Any version's vector counts, since a new wording has none until the next run.
    """
    if not lineages:
        return {}
    asked = RULES.current().filter(row__lineage__in=lineages).annotate(owner=F("row__lineage"))
    near = _near(asked, least - LIFT)
    passages = _passages({pk for one, others in near.items() for pk in (one, *others)})
    disputes = involving(*lineages).exclude(resolution=Resolution.NO_CONFLICT)
    rivals = set(map(frozenset, disputes.values_list("a__lineage", "b__lineage")))
    return {
        one: [
            other
            for other, wordings in near[one].items()
            if other != one and {one, other} not in rivals
            if likeness(wordings, _between(passages.get(one), passages.get(other))) >= least
        ]
        for one in lineages
    }


def lessons_fitting(
    thought_ids: Collection[int], least: float = FITS
) -> dict[int, dict[int, float]]:
    """For each thought, the lineages of the live lessons that lie near, the nearest first."""
    if not thought_ids:
        return {}
    return _near(THOUGHTS.current().filter(row__in=thought_ids).annotate(owner=F("row")), least)


def _near(asked: QuerySet[Any], least: float) -> dict[int, dict[int, float]]:
    asking, asked_with = asked.values("owner", "vector").query.sql_with_params()
    known, known_with = RULES.current().values("row_id", "vector").query.sql_with_params()
    with connection.cursor() as cursor:
        query = NEAR.format(asked=asking, known=known)
        cursor.execute(query, [*asked_with, *known_with, -least, MOST_NEAR])
        pairs = cursor.fetchall()
    versions = Heuristic.objects.filter(
        Exists(live_rules().filter(lineage=OuterRef("lineage"))), pk__in={pk for _, pk, _ in pairs}
    )
    lineages = dict(versions.values_list("pk", "lineage"))
    near: dict[int, dict[int, float]] = defaultdict(dict)
    for owner, pk, distance in pairs:
        if pk in lineages:
            near[owner].setdefault(lineages[pk], -distance)
    return near


def _passages(lineages: Collection[int]) -> dict[int, Passage]:
    """For each lineage, the thought that gave it."""
    gave = dated_evidence().filter(lineage__in=lineages, merge_score=None)
    thoughts = dict(gave.order_by("id").values_list("lineage", "thought"))
    vectors = THOUGHTS.vectors_of(thoughts.values())
    return {lineage: Passage(pk, vectors[pk]) for lineage, pk in thoughts.items() if pk in vectors}


def _between(one: Passage | None, other: Passage | None) -> float | None:
    """Two lessons are no more alike for standing in the same passage."""
    if one is None or other is None or one.thought_id == other.thought_id:
        return None
    return float((one.vectors @ other.vectors.T).max())
