"""Blanking every row that holds the text. The rows stay, so that history still adds up."""

from collections.abc import Collection

from django.db.models import Q

from cognition.domain.rules import Retirement, Review
from cognition.models import (
    EntitySearchVector,
    Episode,
    Evidence,
    Heuristic,
    ModelCall,
    NotRelevant,
    Outcome,
    Reading,
    Record,
    RuleSearchVector,
    RuleVector,
    Run,
    Source,
    Thought,
    ThoughtSearchVector,
    ThoughtVector,
)
from cognition.notes.forget.reach import Reach
from cognition.notes.labels import BarredLabels
from cognition.notes.scrubbing import owe_scrub
from cognition.rules.derived import refresh_all, refresh_evidence
from cognition.rules.rejections import remember_rejections
from mindbase.audit import Act
from taxonomy.services.wording import erase_nodes

NO_WORDING = {"condition": "", "action": "", "rationale": ""}


def erase(act: Act, reach: Reach) -> None:
    ids = reach.thought_ids
    findings = list(Outcome.objects.filter(thought__in=ids))
    remember_rejections(rule for rule in reach.erased_rules if rule.review == Review.REJECTED)
    _erase_rules(act, reach)
    act.change_all(findings, quote="", note="", status=Outcome.Status.DISMISSED)
    act.change_all(Evidence.objects.filter(thought__in=ids), quote="", **NO_WORDING)
    ModelCall.objects.filter(pk__in=reach.model_call_ids).update(input="", answer="", error="")
    lineages = [rule.lineage_id for rule in reach.erased_rules]
    _erase_thoughts(act, ids)
    _erase_sources(reach)
    refresh_evidence(actor=act.actor, thought_ids=ids)
    refresh_all(act, {finding.lineage_id for finding in findings})
    nodes = [node.pk for node in reach.entities] + lineages
    erase_nodes(actor=act.actor, node_ids=nodes, origins=ids)
    marked = Q(thought__in=ids) | Q(lineage__in=lineages) | Q(decision__name="")
    act.delete_all(list(NotRelevant.objects.filter(marked)))
    EntitySearchVector.objects.filter(row__name="").delete()
    Record.objects.filter(decision__name="").delete()
    owe_scrub()


def erase_versions(act: Act, versions: Collection[Heuristic]) -> None:
    active = [version for version in versions if version.active]
    act.change_all(active, active=False, retired_as=Retirement.WITHDRAWN)
    act.change_all(versions, erased=True, topic="", fingerprint="", **NO_WORDING)
    RuleVector.objects.filter(heuristic__in=versions).delete()
    RuleSearchVector.objects.filter(row__in=versions).delete()


def _erase_rules(act: Act, reach: Reach) -> None:
    lineages = [rule.lineage_id for rule in reach.erased_rules]
    erase_versions(act, list(Heuristic.objects.filter(lineage__in=lineages)))
    # Other thoughts that spoke for such a rule are read again, and give it in their own words.
    others = Evidence.objects.filter(lineage__in=lineages).exclude(thought__in=reach.thought_ids)
    Reading.objects.filter(thought__in=others.values("thought")).delete()
    act.change_all(others, status=Evidence.Status.WITHDRAWN)
    kept = Heuristic.objects.filter(lineage__in=[rule.lineage_id for rule in reach.kept_rules])
    act.change_all(kept, topic="")


def _erase_thoughts(act: Act, ids: list[int]) -> None:
    blank = {"content": "", "digest": "", "source": "", "headings": [], "tags": [], "links": []}
    act.change_all(Thought.objects.filter(pk__in=ids), erased=True, **blank)
    ThoughtVector.objects.filter(thought__in=ids).delete()
    ThoughtSearchVector.objects.filter(row__in=ids).delete()
    Episode.objects.filter(thought__in=ids).delete()
    Reading.objects.filter(thought__in=ids).delete()


def _erase_sources(reach: Reach) -> None:
    whole = {source.pk for source in reach.sources}
    for path in {source.path for source in reach.sources if source.path}:
        Run.objects.filter(kind=Run.Kind.IMPORT, error__contains=path).update(error="")
    Source.objects.filter(pk__in=whole).update(path="", member="", title="", text="")
    barred = BarredLabels()
    _erase_repeats(reach, barred)
    for source in (
        Source.objects.filter(thoughts__in=reach.thought_ids).exclude(pk__in=whole).distinct()
    ):
        left = source.thoughts.present().order_by("position").values_list("content", flat=True)
        source.text = "\n\n".join(left)
        source.title = (
            source.title if source.text and not barred.holds(source.title, source.pk) else ""
        )
        source.save(update_fields=["text", "title"])


def _erase_repeats(reach: Reach, barred: BarredLabels) -> None:
    """An entry's first sentence may also be its title, a heading and a rule's topic."""
    notes = {thought.note_id for thought in reach.thoughts}
    for thought in Thought.objects.filter(note__in=notes, erased=False).exclude(headings=[]):
        if (left := barred.others(thought.headings, thought.note_id)) != thought.headings:
            rules = Heuristic.objects.filter(lineage__evidence__thought=thought)
            rules.filter(topic__in=set(thought.headings) - set(left)).update(topic="")
            Thought.objects.filter(pk=thought.pk).update(headings=left)
