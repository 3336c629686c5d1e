"""Where the text of some thoughts went. The preview and the erasure both work from this."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _

from cognition.domain.rules import Origin
from cognition.models import Evidence, Heuristic, ModelCall, Source, Thought
from cognition.notes.importers.text import lead_in_form
from cognition.rules.lookup import current_version
from mindbase.refusals import Missing, Refusal
from taxonomy.domain.facets import HEURISTIC
from taxonomy.models import Node

EARLIER_WORDING = 0.6
"""How alike in their words two passages of a note are, when one is an edit of the other."""


@dataclass(frozen=True)
class Reach:
    thoughts: list[Thought]
    sources: list[Source]
    twins: list[Thought]
    """The same words in other places, which stay."""
    resting: list[Heuristic]
    """Rules that have no other evidence."""
    sharing: list[Heuristic]
    """Rules that took their wording from these thoughts, and have other evidence."""
    entities: list[Node]
    quotes: int
    model_call_ids: list[int]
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

    def choosing(self, keep: Collection[int], erase: Collection[int]) -> Self:
        known = {rule.pk for rule in self.resting + self.sharing}
        for field, ids in (("keep_rules", keep), ("erase_rules", erase)):
            if unknown := set(ids) - known:
                message = _("Rule %(id)s does not take its wording from what is being forgotten.")
                raise Refusal(message % {"id": min(unknown)}, field=field)
        chosen = ({rule.pk for rule in self.resting} | set(erase)) - set(keep)
        rules = tuple(rule for rule in self.resting + self.sharing if rule.pk in chosen)
        return replace(self, erased_rules=rules)


def reach_of(thought_ids: Collection[int], source_ids: Collection[int], everywhere: bool) -> Reach:
    stored = Thought.objects.filter(erased=False).order_by("pk")
    named = list(stored.filter(pk__in=thought_ids))
    sources = list(Source.objects.filter(pk__in=source_ids, forgotten=False).defer("text"))
    _require_all(thought_ids, named, _("There is no thought %(id)s."), "thoughts")
    _require_all(source_ids, sources, _("There is no source %(id)s."), "sources")
    thoughts = {*named, *_dependants(named), *stored.filter(note__in=source_ids)}
    same_words = stored.filter(digest__in={thought.digest for thought in thoughts})
    twins = [twin for twin in same_words if twin not in thoughts]
    if everywhere:
        thoughts, twins = {*thoughts, *twins, *_dependants(twins)}, []
    ids = {thought.pk for thought in thoughts}
    calls = ModelCall.objects.filter(Q(thoughts__in=ids) | Q(evidence__thought__in=ids))
    return Reach(
        sorted(thoughts, key=lambda thought: thought.pk),
        sources,
        twins,
        *_rules(ids),
        entities=_entities(thoughts),
        quotes=Evidence.objects.filter(thought__in=ids).count(),
        model_call_ids=sorted(set(calls.values_list("pk", flat=True))),
    )


def _require_all(
    wanted: Collection[int], found: Iterable[Thought | Source], message: str, field: str
) -> None:
    if unknown := set(wanted) - {row.pk for row in found}:
        raise Missing(message % {"id": min(unknown)}, field=field)


def lead_in_of(thought: Thought, headings: Collection[str]) -> str:
    """The end of the thought, if list items carry it among these headings."""
    lead_in = lead_in_form(thought.content)
    return lead_in if lead_in in headings else ""


def _dependants(thoughts: list[Thought]) -> set[Thought]:
    """What else in their notes holds their words: other wordings, and items that continue them."""
    found: set[Thought] = set()
    for thought in thoughts:
        if thought.note_id:
            siblings = Thought.objects.filter(note=thought.note_id, erased=False)
            edits = (
                siblings
                if thought.gone
                else siblings.filter(Q(gone=True) | Q(digest=thought.digest))
            )
            wordings = [other for other in edits if _is_rewording(thought, other)]
            lead_ins = [lead_in_form(wording.content) for wording in wordings]
            found.update(wordings, siblings.filter(headings__overlap=lead_ins))
    return found


def _is_rewording(one: Thought, other: Thought) -> bool:
    before, after = one.content.lower().split(), other.content.lower().split()
    return SequenceMatcher(None, before, after, autojunk=False).ratio() >= EARLIER_WORDING


def _rules(thought_ids: set[int]) -> tuple[list[Heuristic], list[Heuristic]]:
    quotes = Evidence.objects.filter(thought__in=thought_ids)
    touched = set(quotes.values_list("lineage", flat=True))
    worded_here = set(quotes.filter(merge_score=None).values_list("lineage", flat=True))
    others = Evidence.objects.filter(lineage__in=touched, thought__erased=False)
    others = others.exclude(thought__in=thought_ids).standing()
    supported = set(others.values_list("lineage", flat=True))
    # A rule that the owner wrote out first does not rest on the notes that repeat it.
    written = Heuristic.objects.filter(lineage__in=touched, version=1, origin=Origin.OWNER)
    independent = set(written.values_list("lineage", flat=True)) - worded_here
    return _current(touched - supported - independent), _current(worded_here & supported)


def _current(lineage_ids: set[int]) -> list[Heuristic]:
    return [rule for rule in map(current_version, sorted(lineage_ids)) if not rule.erased]


def _entities(thoughts: set[Thought]) -> list[Node]:
    """A Problem or Decision is described by a whole section, not only by its first thought."""
    ids = {thought.pk for thought in thoughts}
    notes = {thought.note_id for thought in thoughts if thought.note_id}
    near = Q(origin__in=ids) | Q(origin__in=Thought.objects.filter(note__in=notes).values("pk"))
    return [
        node
        for node in Node.objects.filter(near).exclude(kind=HEURISTIC).order_by("pk")
        if node.origin in ids or any(t.content[:200] in node.description for t in thoughts)
    ]
