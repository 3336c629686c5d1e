"""The vocabulary as it stands, ready to have texts scored against it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from django.db.models import F, Q, Window
from django.db.models.functions import RowNumber

from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.data import read
from taxonomy.domain.facets import CONCEPT, DOMAIN, HEURISTIC, TECHNOLOGY, Relation, Status
from taxonomy.domain.index import NameIndex
from taxonomy.domain.phrases import known_technology, phrases
from taxonomy.domain.sight import Sight
from taxonomy.judgement import patterns
from taxonomy.judgement.dictionary import is_word
from taxonomy.models import Link, Node
from taxonomy.services.vectors import WHOLE, vectors_of

SURE = 0.8
"""The score of a suggestion that the note itself makes, by a tag or a link."""
EXAMPLES_PER_TERM = 10
EXAMPLES_IN_ALL = 1500
EXAMPLE_DISCOUNT = 0.12
"""Two sentences on one subject lie closer than a sentence and a definition do."""


@dataclass(frozen=True)
class Scored:
    node: Node
    score: float


class Shelf:
    """The terms of one kind, with their aliases and the entities already filed under them."""

    def __init__(self, names: list[Node], examples: list[Link]) -> None:
        self.terms = [node for node in names if node.active]
        self.place = {term.pk: at for at, term in enumerate(self.terms)}
        self._names = names
        self._examples = [link for link in examples if link.target_id in self.place]

    def by_definition(self, texts: Floats) -> Floats:
        places = [self.place[node.alias_of_id or node.pk] for node in self._names]
        return self._best(texts @ self._name_vectors.T, places)

    def by_definition_or_example(self, texts: Floats, ids: Sequence[int] = ()) -> Floats:
        """`ids` are the texts' own entities, which are no example to themselves."""
        similar = texts @ self._example_vectors.T - EXAMPLE_DISCOUNT
        if ids:
            similar[np.equal.outer(ids, [link.source_id for link in self._examples])] = 0
        places = [self.place[link.target_id] for link in self._examples]
        return np.maximum(self.by_definition(texts), self._best(similar, places))

    @cached_property
    def pattern_shares(self) -> Floats:
        names = defaultdict(list)
        for node in self._names:
            names[node.alias_of_id or node.pk].append(node.name)
        own = self._name_vectors[[node.active for node in self._names]]
        return np.array(
            [
                patterns.resemblance(names[term.pk], vector if term.description else None)
                for term, vector in zip(self.terms, own, strict=True)
            ]
        )

    @cached_property
    def _name_vectors(self) -> Floats:
        vectors = vectors_of(self._names)[:, WHOLE]
        for at, node in enumerate(self._names):
            if (typical := _typical_of(node.starter, node.description)) is not None:
                vectors[at] = typical
        return vectors

    @cached_property
    def _example_vectors(self) -> Floats:
        return vectors_of([link.source for link in self._examples])[:, WHOLE]

    def _best(self, similar: Floats, places: list[int]) -> Floats:
        best = np.zeros((len(self.terms), len(similar)), dtype=np.float32)
        np.maximum.at(best, np.array(places, dtype=int), similar.T)
        return best.T


class Vocabulary:
    def __init__(self, *, sight: Sight = Sight.ALL) -> None:
        rows = list(Node.objects.names().terms().order_by("pk"))
        live = Node.objects.visible(sight).terms().in_bulk()
        names = [node for node in rows if (node.alias_of_id or node.pk) in live]
        self._index = NameIndex((n.name, live[n.alias_of_id or n.pk]) for n in names)
        examples = _examples(sight)
        self.concepts = Shelf([node for node in names if node.kind == CONCEPT], examples)
        self.domains = Shelf([node for node in names if node.kind == DOMAIN], examples)

    def named(self, name: str) -> list[Node]:
        return [term for term in self._index.find(name) if not term.is_default_project]

    def mentioned(self, text: str) -> list[Node]:
        found = (
            term
            for phrase in phrases(text)
            for term in self.named(phrase.text)
            if term.kind != TECHNOLOGY or _as_a_proper_name(phrase.text, phrase.before)
        )
        return list(dict.fromkeys(found))


def _typical_of(place: str, description: str) -> Floats | None:
    """What stands for a starter Domain, until the owner describes it in other words."""
    kind, _, name = place.partition(".")
    if kind == DOMAIN and read("starter")[kind].get(name, {}).get("description") == description:
        return _centre(description, *read("fields")[place])
    return None


@cache
def _centre(*texts: str) -> Floats:
    mean = get_encoder().encode(texts).mean(axis=0)
    centre: Floats = mean / np.linalg.norm(mean)
    return centre


def _as_a_proper_name(written: str, before: str) -> bool:
    """`Go` and `Rust` are technologies only with their capital, in the middle of a sentence."""
    if known_technology(written) or (before and not written.islower()):
        return True
    return not (written.isalpha() and is_word(written.lower()))


def _examples(sight: Sight) -> list[Link]:
    """What the owner confirmed, and the recorded problems that rules may be lessons from."""
    teaching = Q(status=Status.CONFIRMED)
    if sight == Sight.ALL:
        teaching |= Q(relation=Relation.INSTANCE_OF, score__gte=SURE) & ~Q(source__kind=HEURISTIC)
    links = Link.objects.in_sight(sight).filter(
        teaching,
        relation__in=(Relation.INSTANCE_OF, Relation.IN_DOMAIN),
        source__in=Node.objects.visible(sight).entities(),
    )
    ranked = links.annotate(
        rank=Window(RowNumber(), partition_by="target", order_by=F("pk").desc())
    )
    latest = ranked.filter(rank__lte=EXAMPLES_PER_TERM).order_by("rank", "-pk")[:EXAMPLES_IN_ALL]
    return list(latest.prefetch_related("source"))
