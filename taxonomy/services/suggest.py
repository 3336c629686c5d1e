"""Suggesting facets for many entities at once, without the judge."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mindbase.actors import Actor
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.clues import Clues
from taxonomy.domain.facets import CLIENT, DOMAIN, TECHNOLOGY, Relation, Status
from taxonomy.models import Link, Node
from taxonomy.services.classify import best, bonus, by_pattern
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.reading import SURE, Scored, Shelf, Vocabulary

BATCH = 500
LEAST_IDENTITY = 0.6
"""Higher than for one text: nobody asked for these, and each is one more thing to review."""
TAG_BONUS = 0.45
LABEL_BONUS = 0.35
ORDINARY_FIT = 1.0
"""A pattern that fits no better than this counts against the Concept that resembles it."""
RUNNER_UP_MARGIN = 0.08
LEAST_DOMAIN = 0.36
DOMAIN_LEAD = 0.03
"""A Domain that barely leads the next is a guess, and no facet is forced."""
TYPICAL = 0.6
CONTEXT_WEIGHT = 0.7
"""A short rule says little of its field, so the rest of its note and of its project speak too."""
BY_NAME_ALONE = {TECHNOLOGY: Relation.COMPOSED_OF, CLIENT: Relation.BELONGS_TO}


@dataclass(frozen=True)
class Fit:
    """How well one entity suits each Concept, and each Domain."""

    identity: Floats
    action: Floats
    purpose: Floats
    domain: Floats
    typical: bool
    """Whether it is on the main subject of its note."""


def suggest_facets(*, actor: Actor, known: Sequence[Clues], vectors: Mapping[str, Floats]) -> None:
    """`vectors` holds the texts that the caller has already had encoded."""
    if not known:
        return
    vocabulary = Vocabulary()
    for start in range(0, len(known), BATCH):
        batch = known[start : start + BATCH]
        nodes = Node.objects.visible().in_bulk([clues.entity for clues in batch])
        confirmed = Link.objects.filter(source__in=nodes, status=Status.CONFIRMED)
        settled = set(confirmed.values_list("source", "relation"))
        suggestions = [
            Suggestion(nodes[clues.entity], relation, scored.node, scored.score)
            for clues, fit in zip(batch, _fits(vocabulary, batch, vectors), strict=True)
            if clues.entity in nodes
            for relation, scored in _facets(vocabulary, clues, fit)
            if (clues.entity, relation) not in settled or relation in BY_NAME_ALONE.values()
        ]
        suggest_links(actor=actor, suggestions=suggestions)


def encoded(texts: Sequence[str], vectors: Mapping[str, Floats]) -> Floats:
    """An empty text gets zeros, which resemble nothing."""
    missing = [text for text in dict.fromkeys(texts) if text and text not in vectors]
    fresh = get_encoder().encode(missing)
    found = {"": np.zeros(fresh.shape[1], np.float32), **dict(zip(missing, fresh, strict=True))}
    return np.array([found[text] if text in found else vectors[text] for text in texts])


def _fits(vocabulary: Vocabulary, batch: Sequence[Clues], known: Mapping[str, Floats]) -> list[Fit]:
    concepts, ids = vocabulary.concepts, [clues.entity for clues in batch]
    texts = encoded([clues.text for clues in batch], known)
    identity = concepts.by_definition_or_example(texts, ids)
    identity += by_pattern(concepts, [clues.text for clues in batch], above=ORDINARY_FIT)
    action = concepts.by_definition(encoded([clues.action for clues in batch], known))
    purpose = concepts.by_definition(encoded([clues.purpose for clues in batch], known))
    note = _means(texts, [clues.note for clues in batch])
    project = _means(texts, [clues.project or clues.note for clues in batch])
    in_context = _unit(texts + CONTEXT_WEIGHT * (note + project))
    domain = vocabulary.domains.by_definition_or_example(in_context, ids)
    typical = (texts * _unit(note)).sum(axis=1) >= TYPICAL
    return list(map(Fit, identity, action, purpose, domain, typical))


def _means(texts: Floats, groups: Sequence[Hashable]) -> Floats:
    """For each text, the mean of its group."""
    rows = defaultdict(list)
    for at, group in enumerate(groups):
        rows[group].append(at)
    means = np.empty_like(texts)
    for places in rows.values():
        means[places] = texts[places].mean(axis=0)
    return means


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit


def _facets(vocabulary: Vocabulary, clues: Clues, fit: Fit) -> Iterator[tuple[str, Scored]]:
    concepts, mentioned = vocabulary.concepts, vocabulary.mentioned(clues.text)
    tagged, linked, titled = (
        [term for name in names for term in vocabulary.named(name)]
        for names in (clues.tags, clues.links, clues.titles)
    )
    labelled = tagged + linked + titled
    hints = [bonus(concepts, tagged, TAG_BONUS), bonus(concepts, labelled, LABEL_BONUS)]
    scores = fit.identity + np.max([*hints, bonus(concepts, mentioned)], axis=0)
    if fit.typical:
        # A title such as `Double Crux` means nothing to the encoder, yet names the note's subject.
        scores = np.maximum(scores, bonus(concepts, titled, LEAST_IDENTITY + RUNNER_UP_MARGIN / 2))
    identities = _identities(concepts, scores, tagged if clues.alone else [])
    yield from ((Relation.INSTANCE_OF, scored) for scored in identities)
    taken = {scored.node for scored in identities}
    for relation, clause in ((Relation.SERVES, fit.purpose), (Relation.PERFORMS, fit.action)):
        found = best(concepts, clause, LEAST_IDENTITY, 1)
        yield from ((relation, scored) for scored in found if scored.node not in taken)
    for term in (*labelled, *mentioned):
        if term.kind in BY_NAME_ALONE:
            yield BY_NAME_ALONE[term.kind], Scored(term, SURE)
    for scored in _domain(vocabulary.domains, fit.domain, labelled):
        yield Relation.IN_DOMAIN, scored


def _domain(domains: Shelf, scores: Floats, labelled: list[Node]) -> list[Scored]:
    if named := [Scored(term, SURE) for term in labelled if term.kind == DOMAIN]:
        return named[:1]
    leading = best(domains, scores, max(LEAST_DOMAIN, scores.max(initial=0) - DOMAIN_LEAD), 2)
    return leading if len(leading) == 1 else []


def _identities(concepts: Shelf, scores: Floats, tagged: list[Node]) -> list[Scored]:
    """The entity's own tags, the best fit first; else the best Concept and a close second."""
    own = bonus(concepts, tagged, 1)
    if own.any():
        return best(concepts, own * (SURE + (1 - SURE) * scores.clip(0, 1)), SURE, len(tagged))
    least = max(LEAST_IDENTITY, scores.max(initial=0) - RUNNER_UP_MARGIN)
    return best(concepts, scores, least, 2)
