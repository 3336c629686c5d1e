"""Finding the few rules that are worth reading against a text: by meaning, and by rare words."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Avg, Exists, OuterRef, QuerySet
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from cognition.consult import overlap
from cognition.consult.situations import SOUGHT, Vector, sought
from cognition.consult.view import View
from cognition.models import Heuristic, RuleVector
from cognition.models.folding import Folded
from cognition.recall.pairs import embed
from cognition.search.matches import WORDING
from semantics.encoder import get_encoder


def sought_vectors() -> QuerySet[RuleVector]:
    return RuleVector.objects.filter(part__in=SOUGHT, encoder=get_encoder().identity)


def unembedded(rules: QuerySet[Heuristic]) -> dict[int, Vector]:
    """Vectors for the rules that have none stored: not yet recalled, or withdrawn since."""
    stored = RuleVector.objects.filter(heuristic=OuterRef("pk"), part=RuleVector.Part.WHOLE)
    missing = list(rules.filter(~Exists(stored)).only("condition", "action"))
    embedded = embed([rule.wording for rule in missing])
    return {r.pk: sought(as_stored(e.vectors)) for r, e in zip(missing, embedded, strict=True)}


def as_stored(vector: Vector) -> Vector:
    return vector.astype(np.float16).astype(np.float32)


def nearest_in_meaning(rules: QuerySet[Heuristic], to: Vector, most: int) -> dict[int, float]:
    rows = (
        sought_vectors()
        .filter(heuristic__in=rules)
        .values_list("heuristic_id")
        .annotate(meaning=-Avg(MaxInnerProduct("vector", HalfVector(to))))
        .order_by("-meaning", "heuristic_id")
    )
    return dict(rows[:most])


def sharing_words(view: View, text: str, among: int) -> dict[int, float]:
    """Every rule that shares a word with the text. A topic is a note's heading: not for agents."""
    wanted = overlap.stems(text)[: overlap.MOST_STEMS]
    if not wanted:
        return {}
    indexed = (*WORDING, "topic")
    rules = view.rules().alias(folded=Folded(*indexed)).filter(folded__regex=_any_of(wanted))
    rows = rules.values_list("id", *(WORDING if view.for_agent else indexed))
    return overlap.overlaps(wanted, {pk: " ".join(parts) for pk, *parts in rows}, among)


def _any_of(stems: Sequence[str]) -> str:
    """Stems hold only letters and digits. In PostgreSQL, \\m is the start of a word."""
    return rf"\m({'|'.join(stems)})"
