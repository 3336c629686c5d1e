"""Blanking every row that holds the text. The rows stay, so that history still adds up."""

from cognition.domain.rules import Retirement
from cognition.models import (
    Episode,
    Evidence,
    Heuristic,
    ModelCall,
    Outcome,
    Reading,
    RuleVector,
    Run,
    Source,
    Thought,
    ThoughtVector,
)
from cognition.notes.forget.reach import Reach
from cognition.rules.derived import refresh_all, refresh_evidence
from mindbase.audit import Act
from taxonomy.services.wording import erase_nodes

NO_WORDING = {"condition": "", "action": "", "rationale": ""}


def erase(act: Act, reach: Reach) -> None:
    ids = reach.thought_ids
    findings = list(Outcome.objects.filter(thought__in=ids))
    _erase_rules(act, reach)
    act.change_all(findings, quote="", note="", status=Outcome.Status.DISMISSED)
    act.change_all(Evidence.objects.filter(thought__in=ids), quote="", **NO_WORDING)
    ModelCall.objects.filter(pk__in=reach.model_call_ids).update(input="", answer="", error="")
    _erase_thoughts(act, ids)
    _erase_sources(reach)
    refresh_evidence(actor=act.actor, thought_ids=ids)
    refresh_all(act, {finding.lineage_id for finding in findings})
    nodes = [node.pk for node in reach.entities] + [rule.lineage_id for rule in reach.erased_rules]
    erase_nodes(actor=act.actor, node_ids=nodes, origins=ids)


def _erase_rules(act: Act, reach: Reach) -> None:
    lineages = [rule.lineage_id for rule in reach.erased_rules]
    versions = Heuristic.objects.filter(lineage__in=lineages)
    act.change_all(versions.filter(active=True), active=False, retired_as=Retirement.WITHDRAWN)
    act.change_all(versions, erased=True, topic="", fingerprint="", **NO_WORDING)
    RuleVector.objects.filter(heuristic__in=versions).delete()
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
    Episode.objects.filter(thought__in=ids).delete()
    Reading.objects.filter(thought__in=ids).delete()


def _erase_sources(reach: Reach) -> None:
    whole = {source.pk for source in reach.sources}
    for path in {source.path for source in reach.sources if source.path}:
        Run.objects.filter(kind=Run.Kind.IMPORT, error__startswith=path).update(error="")
    Source.objects.filter(pk__in=whole).update(path="", member="", title="", text="")
    for source in (
        Source.objects.filter(thoughts__in=reach.thought_ids).exclude(pk__in=whole).distinct()
    ):
        left = source.thoughts.present().order_by("position").values_list("content", flat=True)
        source.text = "\n\n".join(left)
        source.title = source.title if source.text else ""
        source.save(update_fields=["text", "title"])
