"""Suggesting facets for many entities at once, without the judge."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from mindbase.actors import Actor
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.clues import Clues
from taxonomy.domain.facets import CLIENT, DOMAIN, TECHNOLOGY, Relation, Status
from taxonomy.models import Link, Node
from taxonomy.services.classify import LEAST_CLAUSE, best, bonus, by_pattern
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
NOTE_WEIGHT, PROJECT_WEIGHT = 0.7, 0.7
"""A short rule says little of its field, so the rest of its note and of its project speak too."""


@dataclass(frozen=True)
class Fit:
    """How well one entity suits each Concept, and each Domain."""

    identity: Floats
    action: Floats
    purpose: Floats
    domain: Floats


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
            if (clues.entity, relation) not in settled
            or relation in (Relation.COMPOSED_OF, Relation.BELONGS_TO)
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
    domain = vocabulary.domains.by_definition_or_example(_in_context(batch, texts), ids)
    return list(map(Fit, identity, action, purpose, domain))


def _in_context(batch: Sequence[Clues], texts: Floats) -> Floats:
    groups = defaultdict(list)
    for at, clues in enumerate(batch):
        groups[clues.note, NOTE_WEIGHT].append(at)
        if clues.project:
            groups[str(clues.project), PROJECT_WEIGHT].append(at)
    blended = texts.copy()
    for (_group, weight), places in groups.items():
        blended[places] += weight * texts[places].mean(axis=0)
    unit: Floats = blended / np.linalg.norm(blended, axis=1, keepdims=True)
    return unit


def _facets(vocabulary: Vocabulary, clues: Clues, fit: Fit) -> Iterator[tuple[str, Scored]]:
    concepts = vocabulary.concepts
    tagged = [term for tag in clues.tags for term in vocabulary.named(tag)]
    pointed = [term for name in (*clues.links, *clues.titles) for term in vocabulary.named(name)]
    mentioned = vocabulary.mentioned(clues.text)
    labels = np.maximum(bonus(concepts, tagged, TAG_BONUS), bonus(concepts, pointed, LABEL_BONUS))
    hints = np.maximum(labels, bonus(concepts, mentioned))
    identities = _identities(concepts, fit.identity + hints, tagged if clues.alone else [])
    yield from ((Relation.INSTANCE_OF, scored) for scored in identities)
    taken = {scored.node for scored in identities}
    for relation, scores in ((Relation.SERVES, fit.purpose), (Relation.PERFORMS, fit.action)):
        for scored in best(concepts, scores, LEAST_CLAUSE + RUNNER_UP_MARGIN, 1):
            if scored.node not in taken:
                yield relation, scored
    for term in (*tagged, *pointed, *mentioned):
        if term.kind in (TECHNOLOGY, CLIENT):
            relation = Relation.COMPOSED_OF if term.kind == TECHNOLOGY else Relation.BELONGS_TO
            yield relation, Scored(term, SURE)
    named = [Scored(term, SURE) for term in (*tagged, *pointed) if term.kind == DOMAIN]
    for scored in named[:1] or best(vocabulary.domains, fit.domain, LEAST_DOMAIN, 1):
        yield Relation.IN_DOMAIN, scored


def _identities(concepts: Shelf, scores: Floats, tagged: list[Node]) -> list[Scored]:
    """The entity's own tags, the best fit first; else the best Concept and a close second."""
    own = bonus(concepts, tagged, 1)
    if own.any():
        return best(concepts, own * (SURE + (1 - SURE) * scores.clip(0, 1)), SURE, len(tagged))
    least = max(LEAST_IDENTITY, scores.max(initial=0) - RUNNER_UP_MARGIN)
    return best(concepts, scores, least, 2)
