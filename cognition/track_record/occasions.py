"""Which of the owner's dated thoughts may tell of which approved rule, among those not yet read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice

import numpy as np
from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from cognition.consult.nominees import sought_vectors
from cognition.consult.situations import Vector
from cognition.domain.conduct import LEAST_MEANING, MARGIN, RULES_A_THOUGHT, THOUGHTS_A_RULE
from cognition.models import Evidence, Heuristic, Thought, ThoughtVector, Tracking
from cognition.recall.shortlist import PACKED, unpack
from mindbase.audit import history
from semantics.catalogue import BEARING, ENCODER, SEEKER
from semantics.encoder import get_encoder

CHUNK = 500


def reader_version() -> str:
    return " ".join(spec.variant for spec in (ENCODER, SEEKER, BEARING))


def diary() -> QuerySet[Thought]:
    return Thought.objects.believed().exclude(timestamp=None)


def latest_event() -> int:
    """The point in the audit trail up to which every dated thought can be found by its vector."""
    latest: int = history(Thought).aggregate(id=Max("id", default=0))["id"]
    embedded = ThoughtVector.objects.filter(thought=OuterRef("pk"), encoder=get_encoder().identity)
    missing = list(diary().filter(~Exists(embedded)).values_list("id", flat=True))
    first = history(Thought).filter(subject_id__in=missing).aggregate(id=Min("id"))["id"]
    return latest if first is None else min(latest, first - 1)


def untracked(through_event: int) -> dict[int, int]:
    """The approved rules that are behind, each with the event that it has been read through."""
    own = Tracking.objects.filter(heuristic=OuterRef("pk"), reader=reader_version())
    rules = Heuristic.objects.approved().filter(recalled=True)
    marked = rules.annotate(mark=Coalesce(own.values("through_event"), 0))
    return dict(marked.filter(mark__lt=through_event).order_by("id").values_list("id", "mark"))


def gave(rule: Heuristic) -> Q:
    """The thoughts that gave the rule, and copies of them."""
    quotes = Evidence.objects.filter(lineage_id=rule.lineage_id).standing()
    return Q(digest__in=quotes.values("thought__digest"))


def nominate(marks: dict[int, int], through_event: int) -> dict[int, list[int]]:
    """For each rule, its nearest thoughts among those that changed after its mark."""
    if not marks or not _changed(min(marks.values()), through_event).exists():
        return {}
    ids, rules = _approved_vectors()
    near: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for mark in sorted({*marks.values()}) if ids else ():
        for thought_ids, vectors in _chunks(_changed(mark, through_event)):
            for thought, rule, meaning in _nearest(vectors @ rules.T):
                if marks.get(ids[rule]) == mark:
                    near[ids[rule]].append((meaning, thought_ids[thought]))
    return {rule: [pk for _, pk in nlargest(THOUGHTS_A_RULE, near[rule])] for rule in near}


def _changed(after_event: int, through_event: int) -> QuerySet[ThoughtVector]:
    """A thought is new to the record when it is added, but also when it is dated or adopted."""
    events = history(Thought).filter(id__gt=after_event, id__lte=through_event)
    thoughts = diary().filter(pk__in=events.values("subject_id"))
    return ThoughtVector.objects.filter(thought__in=thoughts, encoder=get_encoder().identity)


def _approved_vectors() -> tuple[list[int], Vector]:
    """The mean of each rule's sought parts."""
    stored = sought_vectors().filter(heuristic__in=Heuristic.objects.approved())
    owners, parts = _apart(list(stored.order_by("heuristic").values_list("heuristic", PACKED)))
    ids, starts, counts = np.unique(owners, return_index=True, return_counts=True)
    means = np.add.reduceat(parts, starts) / counts[:, None]
    return ids.tolist(), means.astype(np.float32)


def _chunks(vectors: QuerySet[ThoughtVector]) -> Iterator[tuple[list[int], Vector]]:
    rows = vectors.values_list("thought_id", PACKED).iterator(CHUNK)
    while chunk := list(islice(rows, CHUNK)):
        yield _apart(chunk)


def _apart(rows: Sequence[tuple[int, bytes]]) -> tuple[list[int], Vector]:
    return [pk for pk, _ in rows], unpack(vector for _, vector in rows)


def _nearest(meanings: Vector) -> Iterator[tuple[int, int, float]]:
    """(row, column, value) for the few highest of each row that are high enough."""
    most = min(RULES_A_THOUGHT, meanings.shape[1])
    for row, columns in enumerate(np.argpartition(-meanings, most - 1)[:, :most].tolist()):
        least = max(LEAST_MEANING, meanings[row].max() - MARGIN)
        for column in columns:
            if meanings[row, column] >= least:
                yield row, column, float(meanings[row, column])
