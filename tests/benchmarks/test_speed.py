"""The speed benchmark must time real work on a sound mind, and call a miss a miss."""

import subprocess
import sys

import pytest

from benchmarks.speed import corpus
from benchmarks.speed.metered import covered
from benchmarks.speed.race import OURS, ROOT, here, race
from benchmarks.speed.report import faster, within
from benchmarks.speed.requests import Visitor
from benchmarks.speed.samples import Samples
from benchmarks.speed.seeding import OWNER, Size, fill
from cognition.inference.pipeline import infer
from cognition.models import Contradiction, Heuristic, Thought, ThoughtVector
from cognition.reports.invariants import broken_invariants
from mindbase.models import Event


@pytest.fixture
def seeded(db, monkeypatch, tmp_path):
    monkeypatch.setattr(corpus, "CACHE", tmp_path)
    fill(Size(30))


def test_a_seeded_mind_is_whole_and_leaves_inference_nothing_to_do(seeded):
    events = Event.objects.count()

    assert broken_invariants() == []
    assert infer(actor=OWNER).run.done == 0
    assert Event.objects.count() == events
    assert Heuristic.objects.count() == 30
    assert Thought.objects.count() == ThoughtVector.objects.count() == 150
    assert Contradiction.objects.filter(open=True).exists()


def test_a_refused_request_is_not_timed(seeded, tmp_path):
    visitor = Visitor(Samples(tmp_path))

    visitor.time('POST /feedback {"heuristic_id": $pending, "verdict": "reject"}')
    with pytest.raises(RuntimeError, match="gave 400"):
        visitor.time('POST /feedback {"heuristic_id": $pending, "verdict": "maybe"}')

    assert Heuristic.objects.filter(review="rejected").count() == 3 + 4


def test_contenders_do_the_same_work_and_take_turns_to_go_first():
    turns = []
    contenders = {name: here(lambda n, name=name: turns.append(name) or n) for name in "ab"}

    outcomes = race(contenders, range(6))

    assert outcomes["a"].results == outcomes["b"].results == [1, 2, 3, 4, 5]
    assert "".join(turns) == "ab" + "ab" + "ba" + "ab" + "ba" + "ab"


def test_a_target_is_judged_against_the_fastest_peer_and_with_its_condition():
    seconds = {OURS: 1.0, "slow": 9.0, "quick": 2.5}

    assert faster("work", seconds, target=2)[3:5] == ("2.50x", "2x, met")
    assert faster("work", seconds, target=3)[4] == "3x, **missed**"
    assert faster("work", seconds, target=2, holds=False)[4] == "2x, **missed**"
    assert within("work", 1.4, "base", 1.0, most=1.3)[3:5] == ("1.40x", "at most 1.3x, **missed**")


def test_a_ratio_is_the_median_of_its_rounds_with_their_range():
    row = faster("work", {OURS: [1, 2, 1], "peer": [2, 2, 9]}, target=3)

    assert row[1:5] == ("1.00 s", "peer 2.00 s", "2.00x (1.00x to 9.0x)", "3x, **missed**")


def test_time_inside_two_models_at_once_counts_once():
    assert covered([(5, 6), (1, 3), (2, 4), (2, 2.5)]) == 4


@pytest.mark.parametrize("module", ["speed", "speed.diary", "speed.release", "quality"])
def test_a_benchmark_starts_before_django_is_set_up(module, monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    command = [sys.executable, "-m", f"benchmarks.{module}", "--help"]

    assert "usage:" in subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
