"""One round of automatic classification: grow the vocabulary, then suggest from it."""

from collections.abc import Mapping, Sequence

from mindbase.actors import Actor
from semantics.weights import Floats
from taxonomy.domain.clues import Clues, Cluster
from taxonomy.domain.facets import DECISION, Relation
from taxonomy.models import Link, Node
from taxonomy.queries.filters import filter_by_facets
from taxonomy.services import propose
from taxonomy.services.links import Suggestion, suggest_links
from taxonomy.services.suggest import encoded, suggest_facets


def classify_entities(
    *, actor: Actor, new: Sequence[Clues], earlier: Sequence[Clues], vectors: Mapping[str, Floats]
) -> None:
    """`earlier` entities count towards what recurs, and join the Concepts they give rise to."""
    known = [*new, *earlier]
    texts = [clues.text for clues in known]
    vectors = {**vectors, **dict(zip(texts, encoded(texts, vectors), strict=True))}

    def suggest(entities: Sequence[Clues], clusters: Sequence[Cluster] = ()) -> None:
        members = (clues for cluster in clusters for clues in cluster.members.values())
        unique = list(dict.fromkeys([*entities, *members]))
        # Problems and Decisions go first, to serve as examples for the rules beside them.
        for rules in (False, True):
            group = [clues for clues in unique if clues.is_rule == rules]
            suggest_facets(actor=actor, known=group, vectors=vectors)

    propose.propose_technologies(actor=actor, known=new)
    suggest(new, propose.propose_from_labels(actor=actor, known=known))
    problems = [clues for clues in _without_identity(new, besides=DECISION) if not clues.is_rule]
    propose.propose_from_patterns(actor=actor, known=problems)
    left = _without_identity(known)
    by_entity = {clues.entity: vectors[clues.text] for clues in left}
    suggest(problems, propose.propose_from_phrases(actor=actor, known=left, vectors=by_entity))
    _pass_identity_to_solutions(actor, [clues.entity for clues in new])


def _without_identity(known: Sequence[Clues], *, besides: str = "") -> list[Clues]:
    entities = Node.objects.filter(pk__in=[clues.entity for clues in known]).exclude(kind=besides)
    lacking = filter_by_facets(entities, {"missing": [Relation.INSTANCE_OF]})
    ids = set(lacking.values_list("pk", flat=True))
    return [clues for clues in known if clues.entity in ids]


def _pass_identity_to_solutions(actor: Actor, ids: list[int]) -> None:
    """A proposed Decision is about whatever the problem that it solves is about."""
    links = Link.objects.in_sight().select_related("target")
    solving = links.filter(relation=Relation.SOLVED_BY, source__in=ids, target__confirmed=False)
    decisions = {link.source_id: link.target for link in solving.filter(target__kind=DECISION)}
    suggestions = [
        Suggestion(decisions[link.source_id], link.relation, link.target, link.score)
        for link in links.filter(relation=Relation.INSTANCE_OF, source__in=decisions)
    ]
    suggest_links(actor=actor, suggestions=suggestions)
