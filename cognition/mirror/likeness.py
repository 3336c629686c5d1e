"""Which lessons lie near a lesson or a passage, by stored vectors alone: no model runs."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef

from cognition.domain.contradictions import Resolution
from cognition.domain.mirror import FITS, LIFT, SAME_LESSON, likeness
from cognition.mirror.lessons import dated_evidence, live_rules
from cognition.mirror.rule_copy import RuleCopy
from cognition.models import Heuristic
from cognition.rules.contradictions import involving
from cognition.search.index import RULES, THOUGHTS
from semantics.weights import Floats

MOST_NEAR = 30
FEWEST_ASKED = 10

_rules = RuleCopy()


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
    versions = dict(Heuristic.objects.filter(lineage__in=lineages).values_list("pk", "lineage"))
    wordings = defaultdict(list)
    for pk, vectors in RULES.vectors_of(versions).items():
        wordings[versions[pk]].append(vectors)
    near = _near({one: np.vstack(vectors) for one, vectors in wordings.items()}, least - LIFT)
    passages = _passages({pk for one, others in near.items() for pk in (one, *others)})
    disputes = involving(*lineages).exclude(resolution=Resolution.NO_CONFLICT)
    rivals = set(map(frozenset, disputes.values_list("a__lineage", "b__lineage")))
    return {
        one: [
            other
            for other, meaning in near[one].items()
            if other != one and {one, other} not in rivals
            if likeness(meaning, _between(passages.get(one), passages.get(other))) >= least
        ]
        for one in lineages
    }


def lessons_fitting(
    thought_ids: Collection[int], least: float = FITS
) -> dict[int, dict[int, float]]:
    """For each thought, the lineages of the live lessons that lie near, the nearest first."""
    if not thought_ids:
        return {}
    return _near(THOUGHTS.vectors_of(thought_ids), least)


def _near(asked: Mapping[int, Floats], least: float) -> dict[int, dict[int, float]]:
    found = dict(zip(asked, _rules.nearest(list(asked.values()), least, MOST_NEAR), strict=True))
    versions = Heuristic.objects.filter(
        Exists(live_rules().filter(lineage=OuterRef("lineage"))),
        pk__in={pk for rules in found.values() for pk in rules},
        erased=False,
    )
    lineages = dict(versions.values_list("pk", "lineage"))
    near: dict[int, dict[int, float]] = defaultdict(dict)
    for owner, rules in found.items():
        for pk in filter(lineages.__contains__, rules):
            near[owner].setdefault(lineages[pk], rules[pk])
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
