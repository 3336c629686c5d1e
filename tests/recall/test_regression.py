"""A quarter of the held-out pairs, with floors a little under what that quarter measures."""

import pytest

from benchmarks.quality.cases import load
from benchmarks.quality.metrics import Counts
from cognition.domain.relations import Relation
from cognition.domain.rules import Wording
from cognition.recall.pairs import compare


@pytest.fixture(scope="module")
def judged():
    cases = load("pairs")[::4]
    pairs = [(Wording(**case["a"]), Wording(**case["b"])) for case in cases]
    return [(case["relation"], v.relation) for case, v in zip(cases, compare(pairs), strict=True)]


def counts(judged, *relations):
    return Counts.of((label in relations, found in relations) for label, found in judged)


@pytest.mark.judgement
def test_contradictions_are_still_found(judged):
    assert counts(judged, Relation.CONFLICT, Relation.EXCEPTION).f1 >= 0.82


@pytest.mark.judgement
def test_duplicates_are_still_merged_with_few_mistakes(judged):
    duplicates = counts(judged, Relation.DUPLICATE)
    assert duplicates.false_alarms == 0
    assert duplicates.recall >= 0.65
