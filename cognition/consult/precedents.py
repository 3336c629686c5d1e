"""The owner's own passages on situations like this one, and how each ended."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, islice

from django.db.models import Prefetch, Q, QuerySet

from cognition.consult.later import later_rules
from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.relevance import CLOSE_PRECEDENT, PRECEDENT, as_precedent, once_read
from cognition.domain.scores import Result
from cognition.models import Episode, Evidence, Heuristic, Thought
from cognition.models.thoughts import BELIEVED
from cognition.recall import stances
from cognition.search.index import THOUGHTS, Near, encoder
from cognition.search.indexing import index_thoughts_for
from mindbase.history import first_after, rewind

NEAREST = 50
PASSAGES_READ, LESSONS_READ = 7, 2


@dataclass(frozen=True)
class Passage:
    thought: Thought
    quote: str
    """All of the thought, or the nearest part of a long one."""
    gave: tuple[Evidence, ...]
    nearness: float

    @property
    def lineages(self) -> list[int]:
        return sorted(evidence.lineage_id for evidence in self.gave)


@dataclass(frozen=True)
class Precedent:
    thought: Thought
    quote: str
    result: Result
    ending: str
    is_close: bool
    later: Heuristic | None
    """The rule for which the owner has abandoned one that it gave."""


def passages_like(query: Query, view: View) -> list[Passage]:
    """Best first. Words that stand in several notes count once."""
    thoughts = _believed(view.at)
    if not thoughts.exists():
        return []
    index_thoughts_for(query.text, thoughts)
    found = query.nearest(THOUGHTS, thoughts, NEAREST)
    passages = [_passage(each, found[each.pk][0], query) for each in _load(found, view.at)]
    distinct: dict[str, Passage] = {}
    for passage in sorted(passages, key=_order):
        if passage.nearness >= PRECEDENT:
            distinct.setdefault(passage.thought.digest, passage)
    near = list(distinct.values())
    read = _read([(passage, found[passage.thought.pk][1]) for passage in near[:PASSAGES_READ]])
    return sorted([*read, *near[PASSAGES_READ:]], key=_order)


def passage_of(thought: Thought, query: Query) -> Passage:
    THOUGHTS.add([thought.pk])
    found = query.nearest(THOUGHTS, Thought.objects.filter(pk=thought.pk), 1)
    near, _ = found.get(thought.pk, (Near(0, 0, len(thought.content)), ""))
    return _passage(thought, near, query)


def as_precedents(passages: Sequence[Passage], query: Query, view: View) -> list[Precedent]:
    later = later_rules(view, {lineage for passage in passages for lineage in passage.lineages})
    precedents = []
    for passage in passages:
        told = episode_in(passage, query) or Episode()
        moved_to = next(filter(None, map(later.get, passage.lineages)), None)
        precedents.append(
            Precedent(
                passage.thought,
                passage.quote,
                Result(told.result),
                told.ending,
                passage.nearness >= CLOSE_PRECEDENT,
                moved_to,
            )
        )
    return precedents


def episode_in(passage: Passage, query: Query) -> Episode | None:
    """Of several, the nearest of those whose ending is known."""
    told = _episodes(passage.thought, passage.quote)
    told = [episode for episode in told if episode.result != Result.UNKNOWN] or told
    if len(told) < 2:
        return next(iter(told), None)
    deeds = [f"{episode.situation} {episode.deed}".strip() for episode in told]
    return told[int((encoder().encode(deeds) @ query.vector).argmax())]


def _believed(at: datetime | None) -> QuerySet[Thought]:
    """For an earlier time, also all that changed since, which `_load` winds back."""
    if at is None:
        return Thought.objects.believed()
    changed = Q(pk__in=first_after(Thought, at).values("subject_id"))
    return Thought.objects.filter(BELIEVED | changed, erased=False, created_at__lte=at)


def _load(ids: Collection[int], at: datetime | None) -> list[Thought]:
    gave = Prefetch("evidence", Evidence.objects.filter(**({"created_at__lte": at} if at else {})))
    thoughts = Thought.objects.filter(pk__in=ids).prefetch_related("episodes", gave)
    return [thought for thought in rewind(thoughts, at) if thought.is_believed]


def _passage(thought: Thought, near: Near, query: Query) -> Passage:
    quote = thought.content[near.start : near.end].strip()
    on_record = (e for e in thought.evidence.all() if e.status != Evidence.Status.WITHDRAWN)
    gave = tuple(evidence for evidence in on_record if _meet(evidence.quote, quote))
    ended = any(episode.result != Result.UNKNOWN for episode in _episodes(thought, quote))
    nearness = as_precedent(
        near.meaning, holds_a_lesson=bool(gave) or ended, share_of_words=query.share_held_by(quote)
    )
    return Passage(thought, quote, gave, nearness)


def _read(passages: Sequence[tuple[Passage, str]]) -> Iterator[Passage]:
    """The judge says whether a lesson that each gave bears on its text."""
    asked = [[(text, e.wording) for e in passage.gave[:LESSONS_READ]] for passage, text in passages]
    readings = iter(stances.apply(list(chain.from_iterable(asked))))
    for (passage, _), pairs in zip(passages, asked, strict=True):
        own = list(islice(readings, len(pairs)))
        yield replace(passage, nearness=once_read(passage.nearness, max(own))) if own else passage


def _order(passage: Passage) -> tuple[float, int]:
    return -passage.nearness, -passage.thought.pk


def _episodes(thought: Thought, quote: str) -> Sequence[Episode]:
    return [episode for episode in thought.episodes.all() if _meet(episode.quote, quote)]


def _meet(told: str, quote: str) -> bool:
    """What the reader found may begin or end outside the part that is quoted."""
    return told[:40] in quote or told[-40:] in quote
