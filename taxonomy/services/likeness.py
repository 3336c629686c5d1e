"""Search before create: near matches for a name, and the queue of likely duplicates."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.db.models import Q
from django.utils.translation import gettext as _

from semantics.encoder import get_encoder
from semantics.errors import ModelUnavailable
from semantics.weights import Floats
from taxonomy.domain.facets import CONCEPT, DOMAIN, TECHNOLOGY
from taxonomy.domain.names import spoken
from taxonomy.domain.sight import Sight
from taxonomy.judgement.patterns import named_by
from taxonomy.judgement.sameness import LIKELY, abbreviates, sameness
from taxonomy.labels import FLAWS
from taxonomy.models import Node, Verdict
from taxonomy.models.verdicts import DUPLICATE
from taxonomy.queries.naming import name_checker
from taxonomy.services.guards import clean_name
from taxonomy.services.reading import Scored
from taxonomy.services.vectors import NAME, vectors_of

HAVE_SYNONYMS = (CONCEPT, DOMAIN, TECHNOLOGY)
NOMINATED = 6
QUEUE_LENGTH = 40
NEIGHBOURS = 3
WORTH_JUDGING = 0.45


@dataclass(frozen=True)
class Advice:
    """What to tell someone who is about to use a name."""

    near_matches: list[Scored]
    warnings: list[dict[str, str]]

    def sentences(self) -> list[str]:
        said = [warning["message"] for warning in self.warnings]
        if names := ", ".join(f"“{match.node.name}”" for match in self.near_matches):
            said.append(_("This may be another name for %(names)s.") % {"names": names})
        return said


@dataclass(frozen=True)
class Duplicate:
    older: Node
    newer: Node
    score: float


def advise(
    *, kind: str, name: str, besides: Node | None = None, sight: Sight = Sight.ALL
) -> Advice:
    """Advice never blocks a write, so without the models it has no near matches."""
    name = clean_name(name)
    flaws = name_checker(sight=sight)(name) if kind == CONCEPT else []
    warnings = [{"code": flaw.value, "message": str(FLAWS[flaw])} for flaw in flaws]
    if kind not in HAVE_SYNONYMS:
        return Advice([], warnings)
    try:
        near = near_matches(kind=kind, name=name, besides=besides, sight=sight)
    except ModelUnavailable as error:
        return Advice([], [*warnings, {"code": "not_compared", "message": str(error)}])
    return Advice(near, warnings)


def near_matches(
    *, kind: str, name: str, besides: Node | None = None, sight: Sight = Sight.ALL
) -> list[Scored]:
    """Terms that seem to be a synonym or a translation of the name, the likeliest first."""
    names = [node for node in _names(kind, sight) if _term(node) != besides]
    if not names:
        return []
    similar = vectors_of(names)[:, NAME] @ get_encoder().encode([spoken(name)])[0]
    similar += [abbreviates(name, node.name) for node in names]
    similar += _of_its_pattern(name, _patterns(names))
    nominated = [names[at] for at in np.argsort(-similar)[:NOMINATED]]
    scores = sameness([(name, node.name) for node in nominated])
    best: dict[int, Scored] = {}
    for score, node in sorted(zip(scores, nominated, strict=True), key=lambda pair: -pair[0]):
        if score >= LIKELY:
            best.setdefault(_term(node).pk, Scored(_term(node), round(score, 3)))
    return list(best.values())


def likely_duplicates(*, kind: str) -> list[Duplicate]:
    """The closest pairs that the owner has not kept apart. Answering some brings up the next."""
    terms = list(Node.objects.visible().filter(kind=kind).order_by("pk"))
    answered = Verdict.objects.filter(kind=DUPLICATE).values_list("subject", "other")
    apart = set(map(frozenset, answered))
    close = {
        (a, b): similarity
        for a, b, similarity in _neighbours(terms)
        if frozenset((a.pk, b.pk)) not in apart
    }
    pairs = sorted(close, key=lambda pair: -close[pair])[:QUEUE_LENGTH]
    scores = sameness([(a.name, b.name) for a, b in pairs])
    found = [Duplicate(*pair, score) for pair, score in zip(pairs, scores, strict=True)]
    return sorted((pair for pair in found if pair.score >= LIKELY), key=lambda pair: -pair.score)


def _neighbours(terms: list[Node]) -> Iterable[tuple[Node, Node, float]]:
    vectors = np.ascontiguousarray(vectors_of(terms)[:, NAME])
    patterns = _patterns(terms)
    for at, newer in enumerate(terms):
        similar = vectors[:at] @ vectors[at] + _of_its_pattern(newer.name, patterns[:at])
        for other in np.argsort(-similar)[:NEIGHBOURS]:
            if similar[other] >= WORTH_JUDGING:
                yield terms[other], newer, float(similar[other])


def _patterns(names: list[Node]) -> Floats:
    """A name of no pattern gets NaN, which equals nothing."""
    return np.array([named_by(node.name) for node in names], dtype=np.float32)


def _of_its_pattern(name: str, patterns: Floats) -> Floats:
    same: Floats = (patterns == np.array(named_by(name), dtype=np.float32)).astype(np.float32)
    return same


def _names(kind: str, sight: Sight) -> list[Node]:
    terms = Node.objects.visible(sight).filter(kind=kind)
    names = Node.objects.filter(Q(pk__in=terms) | Q(alias_of__in=terms))
    return list(names.select_related("alias_of").order_by("pk"))


def _term(name: Node) -> Node:
    return name.alias_of or name
