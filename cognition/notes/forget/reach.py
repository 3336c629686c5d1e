"""Where the text of some thoughts went. The preview and the erasure both work from this."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from cognition.domain.phrases import Phrases
from cognition.domain.rules import Origin
from cognition.domain.thoughts import digest_of
from cognition.models import Evidence, Folder, Heuristic, ModelCall, Source, Thought
from cognition.notes.forget.mentions import Mention, Mentions, mentions_of
from cognition.notes.forget.wordings import dependants, lookalikes
from cognition.rules.lookup import current_versions
from mindbase.refusals import Missing, Refusal
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Node

Row = TypeVar("Row")


@dataclass(frozen=True)
class Request:
    thought_ids: Collection[int] = ()
    source_ids: Collection[int] = ()
    phrases: Phrases = field(default_factory=Phrases)
    everywhere: bool = False


@dataclass(frozen=True)
class Reach:
    thoughts: list[Thought]
    sources: list[Source]
    twins: list[Thought]
    """The same words in other places, which stay."""
    similar: list[Thought]
    """They may be other wordings, but nothing shows that they are, so they stay."""
    resting: list[Heuristic]
    """Rules that have no other evidence."""
    sharing: list[Heuristic]
    """Rules that took their wording from these thoughts, and have other evidence."""
    naming: list[Heuristic]
    """Rules whose condition or action holds words that are erased everywhere."""
    entities: list[Node]
    quotes: int
    model_call_ids: list[int]
    mentions: Mentions
    request: Request
    erased_rules: tuple[Heuristic, ...] = ()

    @property
    def thought_ids(self) -> list[int]:
        return [thought.pk for thought in self.thoughts]

    @property
    def headings(self) -> set[str]:
        return {heading for thought in self.thoughts for heading in thought.headings}

    @property
    def kept_rules(self) -> list[Heuristic]:
        erased = set(self.erased_rules)
        return [rule for rule in self.resting + self.sharing if rule not in erased]

    @property
    def other_mentions(self) -> list[Mention]:
        """Where else the words are. They are erased there only `everywhere`."""
        thoughts, calls = set(self.thought_ids), set(self.model_call_ids)
        lineages = {rule.lineage_id for rule in self.erased_rules}
        going = {*self.thoughts, *self.sources, *self.entities}
        return [
            mention
            for mention in self.mentions.found
            if (row := mention.row) not in going
            and getattr(row, "thought_id", None) not in thoughts
            and not (isinstance(row, Heuristic) and row.lineage_id in lineages)
            and not (isinstance(row, Node) and row.kind == HEURISTIC and mention.field == "name")
            and not (isinstance(row, ModelCall) and row.pk in calls)
            and not mention.is_in(Source, "text")
        ]

    @property
    def dropped_folders(self) -> list[Folder]:
        """Remembered folders whose own path holds the words."""
        named = self.mentions.rows(Folder, "path") if self.request.everywhere else ()
        return sorted(named, key=str)

    @property
    def seal(self) -> str:
        """The same for as long as the same thoughts and rules are concerned."""
        rows = (self.thoughts, self.resting, self.naming, self.entities)
        return digest_of(str([[row.pk for row in some] for some in rows]))

    def choosing(self, keep: Collection[int], erase: Collection[int]) -> Self:
        rules = {rule.pk: rule for rule in self.resting + self.sharing + self.naming}
        for name, ids in (("keep_rules", keep), ("erase_rules", erase)):
            if unknown := set(ids) - rules.keys():
                message = _("Rule %(id)s does not take its wording from what is being forgotten.")
                raise Refusal(message % {"id": min(unknown)}, field=name)
        if named := set(keep) & {rule.pk for rule in self.naming}:
            message = _("Rule %(id)s holds the words. To keep it, edit them out first.")
            raise Refusal(message % {"id": min(named)}, field="keep_rules")
        chosen = ({rule.pk for rule in self.resting + self.naming} | set(erase)) - set(keep)
        return replace(self, erased_rules=tuple(rules[pk] for pk in sorted(chosen)))


def reach_of(request: Request) -> Reach:
    stored = Thought.objects.filter(erased=False).order_by("pk")
    named = list(stored.filter(pk__in=request.thought_ids))
    sources = list(Source.objects.filter(pk__in=request.source_ids, forgotten=False).defer("text"))
    _require_all(request.thought_ids, named, _("There is no thought %(id)s."), "thoughts")
    _require_all(request.source_ids, sources, _("There is no source %(id)s."), "sources")
    mentions = mentions_of(request.phrases)
    named += mentions.rows(Thought, "content")
    erased_everywhere = mentions if request.everywhere else Mentions()
    named += erased_everywhere.rows(Thought, "headings")
    thoughts = {*named, *dependants(named), *stored.filter(note__in=request.source_ids)}
    # What a forgotten heading stood over is no secret in itself, and other notes may say it too.
    sayings = thoughts - (
        erased_everywhere.rows(Thought, "headings") - mentions.rows(Thought, "content")
    )
    same_words = stored.filter(digest__in={thought.digest for thought in sayings})
    twins = [twin for twin in same_words if twin not in thoughts]
    if request.everywhere:
        thoughts, twins = {*thoughts, *twins, *dependants(twins)}, []
    ids = {thought.pk for thought in thoughts}
    calls = ModelCall.objects.filter(Q(thoughts__in=ids) | Q(evidence__thought__in=ids))
    worded = erased_everywhere.rows(Heuristic, "condition", "action")
    naming = [rule for rule in _current({rule.lineage_id for rule in worded}) if rule in worded]
    resting, sharing = (_without(some, naming) for some in _rules(ids))
    titled = erased_everywhere.rows(Node, "name")
    entities = {*_entities(thoughts), *(n for n in titled if not n.is_term and n.kind != HEURISTIC)}
    return Reach(
        thoughts=sorted(thoughts, key=lambda thought: thought.pk),
        sources=sources,
        twins=twins,
        similar=_without(lookalikes(thoughts), twins),
        resting=resting,
        sharing=sharing,
        naming=naming,
        entities=sorted(entities, key=lambda node: node.pk),
        quotes=Evidence.objects.filter(thought__in=ids).count(),
        model_call_ids=sorted(set(calls.values_list("pk", flat=True))),
        mentions=mentions,
        request=request,
    )


def _without(rows: list[Row], others: list[Row]) -> list[Row]:
    unwanted = set(others)
    return [row for row in rows if row not in unwanted]


def _require_all(
    wanted: Collection[int], found: Iterable[Thought | Source], message: str, name: str
) -> None:
    if unknown := set(wanted) - {row.pk for row in found}:
        raise Missing(message % {"id": min(unknown)}, field=name)


def _rules(thought_ids: set[int]) -> tuple[list[Heuristic], list[Heuristic]]:
    quotes = Evidence.objects.filter(thought__in=thought_ids)
    touched = set(quotes.values_list("lineage", flat=True))
    worded_here = set(quotes.filter(merge_score=None).values_list("lineage", flat=True))
    others = Evidence.objects.filter(lineage__in=touched, thought__erased=False)
    others = others.exclude(thought__in=thought_ids).on_record()
    supported = set(others.values_list("lineage", flat=True))
    # A rule that the owner wrote out first does not rest on the notes that repeat it.
    written = Heuristic.objects.filter(lineage__in=touched, version=1, origin=Origin.OWNER)
    independent = set(written.values_list("lineage", flat=True)) - worded_here
    return _current(touched - supported - independent), _current(worded_here & supported)


def _current(lineage_ids: set[int]) -> list[Heuristic]:
    rules = sorted(current_versions(lineage_ids), key=lambda rule: rule.lineage_id)
    return [rule for rule in rules if not rule.erased]


def _entities(thoughts: set[Thought]) -> list[Node]:
    """A Problem or Decision is described by a whole section, not only by its first thought."""
    ids = {thought.pk for thought in thoughts}
    said = defaultdict(list)
    for thought in thoughts:
        said[thought.note_id].append(thought.content[:200])
    siblings = Thought.objects.filter(note__in=said)
    near = Node.objects.filter(Q(origin__in=ids) | Q(origin__in=siblings.values("pk")))
    note = Thought.objects.filter(pk=OuterRef("origin")).values("note")
    return [
        node
        for node in near.exclude(kind=HEURISTIC).annotate(note=Subquery(note)).order_by("pk")
        if node.origin in ids or any(text in node.description for text in said[node.note])
    ]
