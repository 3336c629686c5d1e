"""Ranked facets for any text."""

import numpy as np

from mindbase.text import clean_text
from semantics.encoder import get_encoder
from semantics.judge import get_judge
from semantics.weights import Floats
from taxonomy.domain.facets import CLIENT, PROJECT, TECHNOLOGY, Relation
from taxonomy.domain.phrases import clause
from taxonomy.domain.sight import Sight
from taxonomy.judgement import patterns
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DESCRIPTION_LIMIT
from taxonomy.services.reading import SURE, Scored, Shelf, Vocabulary

SHOWN = 5
RERANKED = 12
PATTERN_WEIGHT = 0.12
JUDGE_WEIGHT = 0.015
MENTION_BONUS = 0.2
LEAST_DESCRIBED, LEAST_BARE = 0.05, 0.15
"""An abstract definition lies far even from its own cases. A bare name does not."""
LEAST_DOMAIN = 0.25
LEAST_CLAUSE = 0.55
"""An action or a purpose is suggested only when its clause all but names the Concept."""


def classify_text(*, text: str, sight: Sight = Sight.ALL) -> dict[str, list[Scored]]:
    """Every relation with its suggestions, which may be none. It records nothing of the text."""
    text = clean_text(text, field="text", limit=DESCRIPTION_LIMIT)
    vocabulary = Vocabulary(sight=sight)
    concepts, mentioned = vocabulary.concepts, vocabulary.mentioned(text)
    action, purpose = clause(text, "action"), clause(text, "purpose")
    whole, acting, serving = get_encoder().encode([text, action, purpose])[:, None]
    fit = concepts.by_definition_or_example(whole)[0] + bonus(concepts, mentioned)
    fit += by_pattern(concepts, [text])[0]
    ranked = best(concepts, _reranked(concepts, text, fit), LEAST_DESCRIBED, SHOWN)
    identities = [each for each in ranked if each.node.description or each.score >= LEAST_BARE]
    domains = vocabulary.domains.by_definition_or_example(whole)[0]
    domains += bonus(vocabulary.domains, mentioned)

    def of_clause(words: str, vector: Floats) -> list[Scored]:
        return best(concepts, concepts.by_definition(vector)[0], LEAST_CLAUSE, 2) if words else []

    return {
        Relation.INSTANCE_OF: identities,
        Relation.COMPOSED_OF: [Scored(n, SURE) for n in mentioned if n.kind == TECHNOLOGY],
        Relation.PERFORMS: of_clause(action, acting),
        Relation.SOLVED_BY: _solutions(identities[0], sight) if identities else [],
        Relation.SERVES: of_clause(purpose, serving),
        Relation.BELONGS_TO: [Scored(n, SURE) for n in mentioned if n.kind in (PROJECT, CLIENT)],
        Relation.IN_DOMAIN: best(vocabulary.domains, domains, LEAST_DOMAIN, 3),
    }


def best(shelf: Shelf, scores: Floats, least: float, limit: int) -> list[Scored]:
    order = np.argsort(-scores, kind="stable")[:limit]
    return [
        Scored(shelf.terms[at], round(min(float(scores[at]), 1), 3))
        for at in order
        if scores[at] >= least
    ]


def bonus(shelf: Shelf, terms: list[Node], amount: float = MENTION_BONUS) -> Floats:
    scores = np.zeros(len(shelf.terms), dtype=np.float32)
    scores[[shelf.place[term.pk] for term in terms if term.pk in shelf.place]] = amount
    return scores


def by_pattern(concepts: Shelf, texts: list[str], *, above: float = 0) -> Floats:
    """The reader is loaded only if some Concept resembles a pattern."""
    if not (texts and concepts.pattern_shares.any()):
        return np.zeros((len(texts), len(concepts.terms)), dtype=np.float32)
    return PATTERN_WEIGHT * (patterns.fit_above_average(texts) - above) @ concepts.pattern_shares.T


def _reranked(concepts: Shelf, text: str, fit: Floats) -> Floats:
    """Ask the judge whether the text is a case of each leading Concept's description."""
    leading = [at for at in np.argsort(-fit)[:RERANKED] if concepts.terms[at].description]
    if len(leading) < 2:
        return fit
    premise = text[: patterns.CHARACTERS_READ]
    entails = get_judge().logits([(premise, concepts.terms[at].description) for at in leading])[
        :, 0
    ]
    reranked = fit.copy()
    reranked[leading] += JUDGE_WEIGHT * (entails - entails.mean())
    return reranked


def _solutions(identity: Scored, sight: Sight) -> list[Scored]:
    """What solved the other cases of the Concept, the latest first."""
    links = Link.objects.in_sight(sight)
    cases = links.filter(relation=Relation.INSTANCE_OF, target=identity.node).values("source")
    live = Node.objects.visible(sight).filter(pk__in=cases)
    solved = links.filter(relation=Relation.SOLVED_BY, source__in=live).values("target")
    solutions = Node.objects.filter(pk__in=solved).order_by("-noted_at")[:SHOWN]
    return [Scored(node, identity.score) for node in solutions]
