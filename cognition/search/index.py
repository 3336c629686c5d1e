"""Finding rows by meaning, through the search encoder's vectors."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet
from pgvector import HalfVector
from pgvector.django import MaxInnerProduct

from cognition.domain.rules import Wording
from cognition.domain.search import PASSAGE_SIZE, passage_text, rule_text
from cognition.domain.windows import spans
from cognition.models import (
    EntitySearchVector,
    Episode,
    EpisodeSearchVector,
    Heuristic,
    NotRelevant,
    RuleSearchVector,
    SituationSearchVector,
    Thought,
    ThoughtSearchVector,
)
from cognition.search.shortlist import PACKED, unpack
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from semantics import SEARCH_DIMENSIONS
from semantics.ahead import encode_ahead
from semantics.encoder import get_search_encoder
from semantics.ports import TextEncoder
from semantics.weights import Floats
from taxonomy.models import Node

BATCH = 256


class Part(NamedTuple):
    """What one vector is made from, and its place in the row's own text."""

    text: str
    start: int
    end: int


class Near(NamedTuple):
    meaning: float
    start: int
    end: int


def encoder() -> TextEncoder:
    return get_search_encoder()


@dataclass(frozen=True)
class Index:
    vectors: "QuerySet[Any]"
    unerased: "QuerySet[Any]"
    parts: Callable[[Any], Iterator[Part]]

    def nearest(self, rows: QuerySet[Any], to: Any, most: int) -> dict[int, Near]:
        """By id, nearest first, the rows of the `most` nearest vectors."""
        scan = (
            self.current()
            .filter(row__in=rows.order_by().values("pk"))
            .annotate(distance=MaxInnerProduct("vector", HalfVector(to)))
            .order_by("distance", "row", "start")
        )
        found: dict[int, Near] = {}
        for pk, distance, start, end in scan.values_list("row", "distance", "start", "end")[:most]:
            found.setdefault(pk, Near(round(-distance, 4), start, end))
        return found

    def vectors_of(self, ids: Iterable[int]) -> dict[int, Floats]:
        """By id, for each row that has any, the vectors of its parts."""
        rows, vectors = self.matrix(list(ids))
        parts = defaultdict(list)
        for place, pk in enumerate(rows):
            parts[pk].append(place)
        return {pk: vectors[places] for pk, places in parts.items()}

    def matrix(self, rows: QuerySet[Any] | list[int]) -> tuple[list[int], Floats]:
        """Their vectors, and the id of each one's row."""
        stored = list(self.current().filter(row__in=rows).values_list("row", PACKED))
        return [pk for pk, _ in stored], unpack((pack for _, pack in stored), SEARCH_DIMENSIONS)

    def waiting(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Those that have no vector from this encoder."""
        return rows.filter(~Exists(self.current().filter(row=OuterRef("pk")))).order_by()

    def add(self, ids: Collection[int]) -> None:
        """A batch at a time, so that it can stop and resume anywhere."""
        listed = list(ids)
        batches = (
            self.parts_lacking(listed[at : at + BATCH]) for at in range(0, len(listed), BATCH)
        )
        texts = ((parts, [part.text for _, part in parts]) for parts in batches if parts)
        for parts, vectors in encode_ahead(encoder(), texts):
            self.store(parts, vectors)

    def _lacking(self, ids: Iterable[int]) -> QuerySet[Any]:
        return self.waiting(self.unerased.filter(pk__in=ids))

    def parts_lacking(self, ids: Iterable[int]) -> list[tuple[int, Part]]:
        return [(row.pk, part) for row in self._lacking(ids) for part in self.parts(row)]

    def store(self, parts: list[tuple[int, Part]], vectors: Floats) -> None:
        model, identity = self.vectors.model, encoder().identity
        with acting(INFERENCE, "embed"):
            # Asked again: one may have been erased, or embedded by another process, meanwhile.
            still = set(self._lacking({pk for pk, _ in parts}).values_list("pk", flat=True))
            self.vectors.filter(row__in=still).delete()
            model.objects.bulk_create(
                model(row_id=pk, encoder=identity, start=part.start, end=part.end, vector=vector)
                for (pk, part), vector in zip(parts, vectors, strict=True)
                if pk in still
            )

    def current(self) -> QuerySet[Any]:
        return self.vectors.filter(encoder=encoder().identity)


class EntityIndex(Index):
    """An entity, unlike a rule or a thought, can be reworded."""

    def current(self) -> QuerySet[Any]:
        return super().current().filter(made_at__gte=F("row__updated_at"))


def _whole(text: str) -> Iterator[Part]:
    yield Part(text, 0, len(text))


def _passages(thought: Thought) -> Iterator[Part]:
    for start, end in list(spans(thought.content, PASSAGE_SIZE)) or [(0, 0)]:
        yield Part(passage_text(thought.content[start:end], thought.headings), start, end)


RULES = Index(
    RuleSearchVector.objects.all(),
    Heuristic.objects.filter(erased=False),
    lambda rule: _whole(rule_text(rule.wording, rule.rationale)),
)
THOUGHTS = Index(ThoughtSearchVector.objects.all(), Thought.objects.filter(erased=False), _passages)
EPISODES = Index(
    EpisodeSearchVector.objects.all(),
    Episode.objects.all(),
    lambda one: _whole(rule_text(Wording(one.situation, one.deed), one.ending)),
)
ENTITIES = EntityIndex(
    EntitySearchVector.objects.all(),
    Node.objects.exclude(name=""),
    lambda entity: _whole(passage_text(entity.description[:PASSAGE_SIZE], [entity.name])),
)
SITUATIONS = Index(
    SituationSearchVector.objects.all(),
    NotRelevant.objects.all(),
    lambda mark: _whole(mark.situation),
)
