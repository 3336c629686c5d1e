"""The owner's own passages on situations like this one, and how each ended."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, Q, QuerySet

from cognition.consult.later import later_rules
from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain.relevance import CLOSE_PRECEDENT, PRECEDENT, as_precedent, backed
from cognition.domain.scores import Result
from cognition.models import Episode, Evidence, Heuristic, Thought
from cognition.models.thoughts import BELIEVED
from cognition.search.index import RULES, THOUGHTS, Near, encoder
from cognition.search.indexing import index_rules_for, index_thoughts_for
from mindbase.history import first_after, rewind

NEAREST = 50


@dataclass(frozen=True)
class Passage:
    thought: Thought
    quote: str
    """All of the thought, or the nearest part of a long one."""
    lineages: tuple[int, ...]
    """The rules that it gave."""
    nearness: float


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
    loaded = _load(found, view.at)
    gave = _nearness_of_rules(loaded, query)
    passages = [_passage(thought, found[thought.pk][0], query, gave) for thought in loaded]
    passages.sort(key=lambda passage: (-passage.nearness, -passage.thought.pk))
    distinct: dict[str, Passage] = {}
    for passage in passages:
        if passage.nearness >= PRECEDENT:
            distinct.setdefault(passage.thought.digest, passage)
    return list(distinct.values())


def passage_of(thought: Thought, query: Query) -> Passage:
    THOUGHTS.add([thought.pk])
    found = query.nearest(THOUGHTS, Thought.objects.filter(pk=thought.pk), 1)
    near, _ = found.get(thought.pk, (Near(0, 0, len(thought.content)), ""))
    return _passage(thought, near, query, {})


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


def _nearness_of_rules(thoughts: Sequence[Thought], query: Query) -> dict[int, float]:
    ids = {quote.heuristic_id for thought in thoughts for quote in thought.evidence.all()}
    rules = Heuristic.objects.filter(pk__in=ids)
    index_rules_for(query.text, rules)
    return {pk: near.meaning for pk, (near, _) in query.nearest(RULES, rules, len(ids)).items()}


def _passage(thought: Thought, near: Near, query: Query, rules: Mapping[int, float]) -> Passage:
    quote = thought.content[near.start : near.end].strip()
    on_record = (e for e in thought.evidence.all() if e.status != Evidence.Status.WITHDRAWN)
    gave = [evidence for evidence in on_record if _meet(evidence.quote, quote)]
    meaning = backed(near.meaning, max((rules.get(e.heuristic_id, 0) for e in gave), default=0))
    nearness = as_precedent(
        meaning,
        holds_a_lesson=bool(gave or _episodes(thought, quote)),
        share_of_words=query.share_held_by(quote),
    )
    return Passage(thought, quote, tuple(sorted(e.lineage_id for e in gave)), nearness)


def _episodes(thought: Thought, quote: str) -> Sequence[Episode]:
    return [episode for episode in thought.episodes.all() if _meet(episode.quote, quote)]


def _meet(told: str, quote: str) -> bool:
    """What the reader found may begin or end outside the part that is quoted."""
    return told[:40] in quote or told[-40:] in quote
