"""Proposals that can be judged together: those of one note, and those on one theme."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from django.db.models import Count, F, QuerySet

from cognition.domain import triage
from cognition.models import Evidence, Heuristic
from cognition.review.queue import by_value, pile, whole_vectors
from cognition.rules.lookup import rules_by_id
from cognition.search.neighbours import nearest_rule_vectors
from cognition.search.shortlist import PACKED, unpack

CLUSTERED = 400
"""Clustering compares every pair, so it takes only the head of the queue."""


def _waiting_quotes() -> QuerySet[Evidence]:
    return Evidence.objects.filter(
        heuristic__in=pile("waiting"), status=Evidence.Status.PRESENT, thought__note__isnull=False
    )


def notes_with_proposals() -> QuerySet[Any]:
    """`note`, `name` and `size` of each, the fullest first."""
    notes = _waiting_quotes().values(note=F("thought__note"), name=F("thought__source"))
    return notes.annotate(size=Count("heuristic", distinct=True)).order_by("-size", "note")


def proposals_of_notes(note_ids: Iterable[int]) -> dict[int, list[int]]:
    """The ids of each note's proposals, in the order of its passages."""
    quotes = _waiting_quotes().filter(thought__note__in=list(note_ids))
    rows = quotes.order_by("thought__position", "id").values_list("thought__note", "heuristic")
    found = defaultdict(list)
    for note, rule in dict.fromkeys(rows):
        found[note].append(rule)
    return found


def clusters() -> list[list[int]]:
    """Each proposal in turn gathers those not yet taken that are close to it in meaning."""
    head = list(by_value(pile("waiting")).values_list("id", flat=True)[:CLUSTERED])
    vectors = dict(whole_vectors().filter(heuristic__in=head).values_list("heuristic", PACKED))
    ids = np.array([pk for pk in head if pk in vectors])
    matrix = unpack(vectors[pk] for pk in ids)
    free = np.ones(len(ids), dtype=bool)
    found = []
    for leader, vector in enumerate(matrix):
        if free[leader]:
            members = free & (matrix @ vector >= triage.SAME_THEME_FROM)
            free &= ~members
            found.append(ids[members].tolist())
    return sorted((cluster for cluster in found if len(cluster) > 1), key=len, reverse=True)


def related_rules(rule: Heuristic, most: int = 3) -> list[Heuristic]:
    """The active rules nearest in meaning, from stored vectors alone."""
    own = unpack(pack for (pack,) in whole_vectors().filter(heuristic=rule).values_list(PACKED))
    if not len(own):
        return []
    others = whole_vectors().filter(heuristic__active=True)
    others = others.exclude(heuristic__lineage=rule.lineage_id)
    found = nearest_rule_vectors(others, own[0], most)
    return rules_by_id(pk for pk, similarity in found if similarity >= triage.RELATED_FROM)
