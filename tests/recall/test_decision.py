import pytest

from cognition.domain.recall import (
    CONTRADICTION_FROM,
    DUPLICATE_FROM,
    LONGEST_MERGED,
    NEVER_MERGED_FROM,
    UNCONDITIONAL_CONTRADICTION_FROM,
    Chances,
    decide,
)
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording

WET, DRY = Wording("it rains", "drive"), Wording("it is dry", "walk")


@pytest.mark.parametrize(
    ("duplicate", "contradiction", "relation"),
    [
        (DUPLICATE_FROM, 0, Relation.DUPLICATE),
        (DUPLICATE_FROM - 0.01, 0, Relation.COMPATIBLE),
        (0.9, NEVER_MERGED_FROM, Relation.COMPATIBLE),
        (0.9, 0.07, Relation.DUPLICATE),
        (0.89, 0.07, Relation.COMPATIBLE),
        (0, CONTRADICTION_FROM, Relation.CONFLICT),
        (0, CONTRADICTION_FROM - 0.01, Relation.COMPATIBLE),
    ],
)
def test_each_threshold_is_inclusive(duplicate, contradiction, relation):
    assert decide(WET, DRY, Chances(duplicate, contradiction, 1, 1)).relation == relation


def test_a_contradiction_is_an_exception_when_only_one_situation_lies_within_the_other():
    assert decide(WET, DRY, Chances(0, 0.9, 0.9, 0.1)) == Verdict(Relation.EXCEPTION, 0.9, "a")
    assert decide(WET, DRY, Chances(0, 0.9, 0.1, 0.9)) == Verdict(Relation.EXCEPTION, 0.9, "b")
    assert decide(WET, DRY, Chances(0, 0.9, 0.9, 0.8)) == Verdict(Relation.CONFLICT, 0.9)


def test_a_compatible_pair_scores_the_chance_that_is_left():
    assert decide(WET, DRY, Chances(0.25, 0.125, 1, 1)) == Verdict(Relation.COMPATIBLE, 0.625)


def test_an_unconditional_rule_needs_a_surer_contradiction():
    unconditional = Wording("", "walk")
    for shortfall, contradicts in ((0, True), (0.01, False)):
        chances = Chances(0, UNCONDITIONAL_CONTRADICTION_FROM - shortfall, 1, 0)
        assert decide(WET, unconditional, chances).contradicts == contradicts


def test_a_rule_too_long_to_read_whole_is_not_merged():
    for excess, relation in ((0, Relation.DUPLICATE), (1, Relation.COMPATIBLE)):
        long = Wording("", "x" * (LONGEST_MERGED + excess))
        assert decide(WET, long, Chances(0.99, 0, 1, 1)).relation == relation


def test_the_same_action_in_a_narrower_situation_is_not_merged():
    assert decide(WET, DRY, Chances(0.9, 0, 0.9, 0.1)).relation == Relation.COMPATIBLE


@pytest.mark.parametrize(("more", "merged"), [(" any more", True), (" and pack a coat", False)])
def test_a_rule_that_goes_further_is_not_merged(more, merged):
    verdict = decide(WET, Wording(WET.condition, f"Drive{more}"), Chances(0.99, 0, 1, 1))
    assert (verdict.relation == Relation.DUPLICATE) == merged


@pytest.mark.parametrize(
    ("contradiction", "second_opinion", "merged"),
    [(0.04, 0.9, True), (0.04, 0.89, False), (NEVER_MERGED_FROM, 1, False)],
)
def test_a_second_opinion_settles_an_unsure_likeness(contradiction, second_opinion, merged):
    verdict = decide(WET, DRY, Chances(0.5, contradiction, 1, 1, second_opinion))
    assert (verdict.relation == Relation.DUPLICATE) == merged


@pytest.mark.parametrize(
    ("first", "second", "chances", "relation"),
    [
        ("Not again: ", "No repetir: ", Chances(0, 0.9, 1, 1), Relation.COMPATIBLE),
        ("Not again: ", "Do again: ", Chances(0, 0.9, 1, 1), Relation.CONFLICT),
        ("Not again: ", "", Chances(0.95, 0, 1, 1), Relation.DUPLICATE),
        ("Not again: ", "", Chances(0.8, 0, 1, 1), Relation.COMPATIBLE),
    ],
)
def test_what_it_takes_for_framed_lessons_to_conflict_or_join(first, second, chances, relation):
    a, b = Wording("", f"{first}said yes"), Wording("", f"{second}took the job")
    assert decide(a, b, chances).relation == relation
