"""A rule that is written again and again."""

import random

import pytest

from cognition.domain.rules import Candidate, Origin, Retirement, Wording
from cognition.models import Evidence, Heuristic, Source, Thought
from cognition.rules import derived
from cognition.rules.lineages import add_evidence, add_version
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from tests.minds import rule

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def few_witnesses_count(monkeypatch):
    for module in ("cognition.domain.scores", "cognition.rules.derived"):
        monkeypatch.setattr(f"{module}.MOST_WITNESSES", 3)


def repeat(known, text, note=None, origin=Origin.STATED, firmness=0.5):
    thought = Thought.objects.create(content=text, digest=text, note=note)
    candidate = Candidate(Wording("", text), text, origin, firmness=firmness)
    with acting(INFERENCE, "merge") as act:
        derived.count_in(act, add_evidence(act, known, thought, candidate))


def state(known):
    return list(Heuristic.objects.filter(lineage=known.lineage_id).order_by("pk").values())


@pytest.mark.parametrize("seed", range(4))
def test_each_quote_leaves_the_scores_that_the_whole_record_gives(seed):
    pick, known = random.Random(seed).choice, rule()
    notes = [Source.objects.create() for _ in range(seed + 1)]
    Evidence.objects.update(status=Evidence.Status.GONE)
    for turn in range(14):
        if turn == 11:
            with acting(INFERENCE, "modify") as act:
                add_version(act, known, Candidate(Wording("", "Other"), "", Origin.OWNER))
                derived.refresh(act, known.lineage_id)
            assert known.retired_as == Retirement.SUPERSEDED
        origin = pick([Origin.STATED, Origin.IMPLIED])
        repeat(known, pick("aaabbcde"), pick(notes), origin, pick([0.1, 0.5, 0.5, 0.9]))
        counted = state(known)
        with acting(INFERENCE, "merge") as act:
            derived.refresh(act, known.lineage_id)
        assert counted == state(known)


@pytest.mark.parametrize("text", ["The same words.", "Wording {}."])
def test_one_more_quote_does_not_read_all_the_others(monkeypatch, text):
    known = rule()
    for number in range(12):
        repeat(known, text.format(number))
    read, load = [], Evidence.from_db
    monkeypatch.setattr(Evidence, "from_db", lambda *row: read.append(row) or load(*row))
    repeat(known, text.format(12))
    assert len(read) == 6
