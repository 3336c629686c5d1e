"""Which of the owner's dated episodes may tell of which approved rule, among those not yet read."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from heapq import nlargest
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Max, Q, QuerySet
from numpy.typing import NDArray
from pgvector import HalfVector

from cognition.domain.conduct import EPISODES_A_RULE, LEAST_LEAD, RULES_AN_EPISODE, lead_of
from cognition.domain.rules import Origin
from cognition.models import Episode, Evidence, Heuristic, Thought, Tracking
from cognition.rules.dating import worded_on
from cognition.search.index import EPISODES, RULES, THOUGHTS, Index, encoder
from cognition.search.shortlist import PACKED
from mindbase.audit import history
from semantics.catalogue import RULE_JUDGE
from semantics.weights import Floats

CHUNK = 500
DAY = "datetime64[D]"


class Mark(NamedTuple):
    """An episode is new when it is read, but also when its thought is dated or adopted."""

    event: int = 0
    episode: int = 0


def judge_version() -> str:
    return f"{encoder().identity} {RULE_JUDGE.variant}"


def diary() -> QuerySet[Thought]:
    return Thought.objects.believed().exclude(timestamp=None)


def dated_episodes() -> QuerySet[Episode]:
    return Episode.objects.filter(thought__in=diary())


def giving() -> QuerySet[Evidence]:
    """The quotes that give a rule. An episode that joined it as a repeat is an occasion too."""
    return Evidence.objects.on_record().exclude(origin=Origin.IMPLIED, merge_score__isnull=False)


def latest() -> Mark:
    newest = (history(Thought), Episode.objects.all())
    return Mark(*(rows.aggregate(id=Max("id", default=0))["id"] for rows in newest))


def untracked(through: Mark) -> dict[int, Mark]:
    """The approved rules that are behind, each with how far it has been read."""
    own = Tracking.objects.filter(judge=judge_version())
    rows = own.values_list("heuristic", "through_event", "through_episode")
    marks = {pk: Mark(*read) for pk, *read in rows}
    rules = Heuristic.objects.approved().filter(recalled=True).values_list("id", flat=True)
    return {pk: marks.get(pk, Mark()) for pk in rules if marks.get(pk) != through}


def nominate(marks: dict[int, Mark], through: Mark) -> dict[int, dict[int, float]]:
    """For each rule, its nearest episodes among those that are new to it, with its lead on each."""
    news = {mark: new for mark in {*marks.values()} if (new := _new(mark, through)).exists()}
    if not news:
        return {}
    approved = list(_chunks(RULES, Heuristic.objects.approved()))
    ids = [pk for chunk, _ in approved for pk in chunk]
    since = worded_on(Heuristic.objects.approved())
    rule_days = np.array([since.get(pk, date.max) for pk in ids], dtype=DAY)
    near: dict[int, list[tuple[float, int]]] = defaultdict(list)
    for mark, new in news.items() if ids else ():
        for episode_ids, vectors in _chunks(EPISODES, new):
            thought_ids, days = _sources(episode_ids)
            placed = _in_their_passages(thought_ids, vectors)
            meanings = np.hstack([placed @ rules.T for _, rules in approved])
            for episode, rule, lead in _without_hindsight(meanings, rule_days > days[:, None]):
                if marks.get(ids[rule]) == mark:
                    near[ids[rule]].append((lead, episode_ids[episode]))
    return {
        rule: {pk: lead for lead, pk in nlargest(EPISODES_A_RULE, found)}
        for rule, found in near.items()
    }


def _new(after: Mark, through: Mark) -> QuerySet[Episode]:
    events = history(Thought).filter(id__gt=after.event, id__lte=through.event)
    changed = Q(pk__gt=after.episode) | Q(thought__in=events.values("subject_id"))
    return dated_episodes().filter(changed, pk__lte=through.episode)


def _chunks(index: Index, rows: QuerySet[Any]) -> Iterator[tuple[list[int], Floats]]:
    index.add(index.waiting(rows).values_list("pk", flat=True))
    stored = index.current().filter(row__in=rows).order_by("row").values_list("row", PACKED)
    reading = stored.iterator(CHUNK)
    while chunk := list(islice(reading, CHUNK)):
        vectors = [HalfVector.from_binary(packed).to_numpy() for _, packed in chunk]
        yield [pk for pk, _ in chunk], np.array(vectors, dtype=np.float32)


def _sources(episode_ids: list[int]) -> tuple[list[int], NDArray[np.datetime64]]:
    """Each one's thought and day. It may have been erased since its vector was read."""
    rows = Episode.objects.filter(pk__in=episode_ids)
    known = {
        row[0]: row[1:] for row in rows.values_list("pk", "thought", "thought__timestamp__date")
    }
    thought_ids, days = zip(*(known.get(pk, (0, None)) for pk in episode_ids), strict=True)
    return list(thought_ids), np.array(days, dtype=DAY)


def _in_their_passages(thought_ids: list[int], vectors: Floats) -> Floats:
    """Half way to each one's thought, which says what a bare deed was about."""
    THOUGHTS.add(THOUGHTS.waiting(diary().filter(pk__in=thought_ids)).values_list("pk", flat=True))
    parts = THOUGHTS.vectors_of(thought_ids)
    around = [
        max(parts.get(pk, ()), key=own.dot, default=own)
        for pk, own in zip(thought_ids, vectors, strict=True)
    ]
    return np.array((vectors + around) / 2, dtype=np.float32)


def _without_hindsight(
    meanings: Floats, is_later: NDArray[np.bool_]
) -> Iterator[tuple[int, int, float]]:
    """A rule from after an episode may be about it, but never pushes out one that was there."""
    yield from _nearest(np.where(is_later, 0, meanings))
    yield from (each for each in _nearest(meanings) if is_later[each[:2]])


def _nearest(meanings: Floats) -> Iterator[tuple[int, int, float]]:
    """(row, column, lead) for the few highest of each row that are not far behind."""
    most = min(RULES_AN_EPISODE, meanings.shape[1])
    for row, columns in enumerate(np.argpartition(-meanings, most - 1)[:, :most].tolist()):
        highest = {column: float(meanings[row, column]) for column in columns}
        for column, meaning in highest.items():
            rival = max((highest[other] for other in columns if other != column), default=0)
            if (lead := lead_of(meaning, rival)) >= LEAST_LEAD:
                yield row, column, lead
