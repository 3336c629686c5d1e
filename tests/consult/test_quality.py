"""Quick samples of the quality benchmark, with floors that a regression would fall through."""

import pytest

from benchmarks.quality.cases import load
from benchmarks.quality.consult import consulted, right_or_silent
from benchmarks.quality.metrics import share
from benchmarks.quality.track_record import Diary, compare

pytestmark = pytest.mark.django_db


@pytest.mark.judgement
def test_consult_finds_the_rule_or_keeps_silent():
    cases = load("situations")[::5]  # A hard fifth: it scores 0.66.
    answers = consulted(load("consult-rules"), cases)
    assert share(map(right_or_silent, (case["rule"] for case in cases), answers)) >= 0.6


@pytest.mark.judgement
def test_most_findings_are_right():
    diary = Diary(load("track-record")[::3])  # It gets 19 of 24 right, and 19 of 36 found.
    counts = compare(diary.labelled, diary.findings())
    assert counts.precision >= 0.75 and counts.recall >= 0.45
