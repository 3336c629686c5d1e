"""Proposing terms, so that a new mind does not stay unclassified. Each waits to be confirmed."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from mindbase.actors import Actor
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.clues import Clues, Cluster, recurring_labels, recurring_phrases
from taxonomy.domain.facets import CONCEPT, TECHNOLOGY, VOCABULARY
from taxonomy.domain.names import are_variants, key_of, spoken
from taxonomy.domain.phrases import known_technology, language_of, phrases
from taxonomy.judgement import patterns
from taxonomy.models import Node
from taxonomy.queries.names import nodes_named, was_deleted
from taxonomy.queries.naming import name_checker
from taxonomy.services.vocabulary import add_term

ABOUT_IT = 0.4
"""A text this similar to a phrase is about it, and does not merely use it."""
ENTITIES_ABOUT_IT = 4
STANDS_ALONE = 30
CLEAR_PATTERN = 3.5


def propose_technologies(*, actor: Actor, known: Sequence[Clues]) -> None:
    names = (
        known_technology(name)
        for clues in known
        for name in (*clues.tags, *clues.links, *(phrase.text for phrase in phrases(clues.text)))
    )
    for name in dict.fromkeys(filter(None, names)):
        _propose(actor, TECHNOLOGY, name)


def propose_from_labels(*, actor: Actor, known: Sequence[Clues]) -> list[Cluster]:
    """Gives the clusters that became a Concept."""
    return list(_propose_concepts(actor, recurring_labels(known), lambda _cluster: True))


def propose_from_phrases(
    *, actor: Actor, known: Sequence[Clues], vectors: Mapping[int, Floats]
) -> list[Cluster]:
    """A phrase becomes a Concept when enough entities are about it and about no earlier one."""
    covered: set[int] = set()

    def holds_together(cluster: Cluster) -> bool:
        if len(cluster.members) < STANDS_ALONE and _is_part_of_a_concept(cluster.name):
            return False
        [phrase] = get_encoder().encode([spoken(cluster.usual_spelling)])
        about = {pk for pk in cluster.members if vectors[pk] @ phrase >= ABOUT_IT} - covered
        enough = len(about) >= max(ENTITIES_ABOUT_IT, len(cluster.members) / 2)
        covered.update(about if enough else ())
        return enough

    return list(_propose_concepts(actor, recurring_phrases(known), holds_together))


def pattern_to_name(text: str) -> tuple[str, str] | None:
    """The name and description of a pattern that the text plainly shows and no Concept names."""
    [fit] = patterns.fit_above_average([text])
    name, description = patterns.definition(int(fit.argmax()), language_of(text))
    clear = fit.max() >= CLEAR_PATTERN
    if clear and all(_is_free(CONCEPT, other) for other in patterns.other_names(name)):
        return name, description
    return None


def propose_from_patterns(*, actor: Actor, known: Sequence[Clues]) -> None:
    for clues in known:
        if pattern := pattern_to_name(clues.text):
            _propose(actor, CONCEPT, *pattern)


def _propose_concepts(
    actor: Actor, clusters: list[Cluster], fit: Callable[[Cluster], bool]
) -> Iterator[Cluster]:
    flaws = name_checker()
    for cluster in clusters:
        name = cluster.usual_spelling
        if not flaws(name) and _is_free(CONCEPT, name) and fit(cluster):
            add_term(actor=actor, kind=CONCEPT, name=name, confirmed=False)
            yield cluster


def _propose(actor: Actor, kind: str, name: str, description: str = "") -> None:
    if _is_free(kind, name):
        add_term(actor=actor, kind=kind, name=name, description=description, confirmed=False)


def _is_part_of_a_concept(phrase: str) -> bool:
    """As `truth` is of `source of truth`, which says it better."""
    holding = Node.objects.visible().filter(kind=CONCEPT, key__contains=key_of(phrase))
    names = holding.values_list("name", flat=True)
    return any(are_variants(part.text, phrase) for name in names for part in phrases(spoken(name)))


def _is_free(kind: str, name: str) -> bool:
    if kind == CONCEPT and known_technology(name):
        return False
    return not nodes_named(name, VOCABULARY) and not was_deleted(kind, name)
