"""Looking at imported thoughts, and resting rules on them without a model."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cognition.domain.rules import Candidate, Origin, Wording
from cognition.models import Heuristic, Thought
from cognition.notes.ingest import ingest
from cognition.rules.derived import refresh
from cognition.rules.lineages import add_evidence, start_lineage
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from tests.minds import OWNER


def present():
    return sorted(Thought.objects.present().values_list("content", flat=True))


def upload(vault, name, text):
    """Each upload has a folder of its own, which is deleted afterwards."""
    with TemporaryDirectory(dir=vault.path.parent) as folder:
        (file := Path(folder, name)).write_text(text)
        return ingest(actor=OWNER, paths=[file], uploaded=True)


def thought_with(words):
    return Thought.objects.get(content__contains=words)


def rule_from(thought, *, joining=None, **state):
    """A rule in the thought's own words, or one more quote for the rule that it is joining."""
    candidate = Candidate(Wording("", thought.content), thought.content, Origin.STATED)
    with acting(INFERENCE, "propose") as act:
        rule = joining or start_lineage(act, candidate, thought=thought, recalled=True, **state)
        add_evidence(act, rule, thought, candidate, merge_score=joining and 0.9)
        return refresh(act, rule.lineage_id)


def reread(rule):
    return Heuristic.objects.get(pk=rule.pk)
