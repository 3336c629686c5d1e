"""The last step of inference: facets for the rules, problems and decisions that have none yet."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Now

from cognition.models import Evidence, Heuristic, RuleVector, Thought
from cognition.search.shortlist import PACKED, unpack
from mindbase.actors import INFERENCE
from mindbase.locks import Lock, holding
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.clues import Clues
from taxonomy.domain.facets import PROJECT, Relation
from taxonomy.domain.phrases import clause
from taxonomy.models import Node
from taxonomy.queries.filters import filter_by_facets
from taxonomy.services.survey import classify_entities

ROUND = 5000
REVISITED = 1000
"""How many earlier entities with no identity count towards the names that recur."""
RECONSIDERED = 300
"""How many a run classifies again after the vocabulary changes. Later runs do the rest."""


def classify_pending() -> int:
    """Gives how many entities it classified. With none waiting it loads no model."""
    entities = Node.objects.visible().entities()
    with holding(Lock.INFERENCE):
        waiting = entities.filter(classified_at=None).order_by("pk")
        ids = [*waiting.values_list("pk", flat=True), *_outdated(entities)]
        for start in range(0, len(ids), ROUND):
            _classify(entities, ids[start : start + ROUND])
    return len(ids)


def _outdated(entities: QuerySet[Node]) -> Iterable[int]:
    """Those last classified before the owner added or reworded a term, and still unsettled."""
    terms = Node.objects.names().terms().filter(confirmed=True).exclude(kind=PROJECT)
    changed = terms.aggregate(at=Max("updated_at"))["at"]
    if changed is None:
        return []
    unsettled = {"missing": [Relation.INSTANCE_OF], "suggested": False}
    before = filter_by_facets(entities.filter(classified_at__lt=changed), unsettled)
    return before.order_by("-pk").values_list("pk", flat=True)[:RECONSIDERED]


def _classify(entities: QuerySet[Node], ids: list[int]) -> None:
    loose = filter_by_facets(entities.exclude(pk__in=ids), {"missing": [Relation.INSTANCE_OF]})
    earlier = list(loose.order_by("-pk").values_list("pk", flat=True)[:REVISITED])
    classify_entities(
        actor=INFERENCE, new=_clues(ids), earlier=_clues(earlier), vectors=_vectors(ids + earlier)
    )
    Node.objects.filter(pk__in=ids).update(classified_at=Now())


def _clues(ids: list[int]) -> list[Clues]:
    nodes = list(Node.objects.visible().filter(pk__in=ids).order_by("pk"))
    rules = {r.lineage_id: r for r in Heuristic.objects.filter(lineage__in=ids, active=True)}
    origins = Thought.objects.in_bulk([node.origin for node in nodes if node.origin])
    sources = defaultdict(list, {n.pk: [origins[n.origin]] for n in nodes if n.origin in origins})
    quotes = Evidence.objects.filter(lineage__in=ids, status=Evidence.Status.PRESENT)
    for quote in quotes.select_related("thought").order_by("pk"):
        sources[quote.lineage_id].append(quote.thought)
    crowded = _notes_of_several_passages({t.note_id for each in sources.values() for t in each})
    return [_clues_of(node, rules.get(node.pk), sources[node.pk], crowded) for node in nodes]


def _clues_of(
    node: Node, rule: Heuristic | None, thoughts: list[Thought], crowded: set[int]
) -> Clues:
    text = node.name if rule else f"{node.name}. {node.description}"
    first = thoughts[0] if thoughts else None
    return Clues(
        entity=node.pk,
        text=text,
        note=f"note {first.note_id}" if first and first.note_id else f"entity {node.pk}",
        project=first.project_id if first else None,
        is_rule=rule is not None,
        action=rule.action if rule and rule.condition else clause(text, "action"),
        purpose=(rule and rule.rationale) or clause(text, "purpose"),
        tags=_distinct(tag.rpartition("/")[2] for thought in thoughts for tag in thought.tags),
        links=_distinct(link for thought in thoughts for link in thought.links),
        titles=_distinct(title for thought in thoughts for title in _titles(thought)),
        alone=rule is None or all(thought.note_id not in crowded for thought in thoughts),
    )


def _titles(thought: Thought) -> list[str]:
    """The note's own title. Lower headings are mostly signposts, such as `Tips`."""
    return thought.headings[:1] or ([PurePath(thought.source).stem] if thought.note_id else [])


def _notes_of_several_passages(note_ids: set[int | None]) -> set[int]:
    passages = Thought.objects.present().filter(note__in=note_ids - {None}).values("note")
    return set(passages.annotate(n=Count("*")).filter(n__gt=1).values_list("note", flat=True))


def _vectors(ids: list[int]) -> dict[str, Floats]:
    """Each rule and its action were encoded when it was stored."""
    stored = RuleVector.objects.filter(
        heuristic__lineage__in=ids, heuristic__active=True, encoder=get_encoder().identity
    )
    texts = {
        RuleVector.Part.WHOLE: "heuristic__lineage__name",
        RuleVector.Part.ACTION: "heuristic__action",
    }
    rows = [
        row
        for part, field in texts.items()
        for row in stored.filter(part=part).values_list(field, PACKED)
    ]
    return dict(zip((text for text, _ in rows), unpack(packed for _, packed in rows), strict=True))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
