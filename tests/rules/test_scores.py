import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.domain.rules import Origin, Review
from cognition.domain.scores import Result, Scores, Trial, count_witnesses, score, starting_scores

STATED = [starting_scores(Origin.STATED, 0.5)]
starts = st.lists(
    st.builds(starting_scores, st.sampled_from(Origin), st.floats(0, 1)), min_size=1, max_size=3
)
trials = st.lists(st.builds(Trial, st.booleans(), st.sampled_from(Result)), max_size=30)
witnesses = st.integers(0, 10_000)


@pytest.mark.parametrize(
    ("origin", "expected"),
    [("stated", Scores(0.6, 0.5)), ("implied", Scores(0.4, 0.4)), ("fallback", Scores(0.25, 0.1))],
)
def test_a_rule_starts_by_its_origin(origin, expected):
    assert score([starting_scores(Origin(origin), 0.5)], Review.PENDING) == expected


def test_the_documented_examples():
    assert [score(STATED, Review.PENDING, n).confidence for n in (1, 2, 3)] == [0.6, 0.66, 0.702]
    assert score(STATED, Review.APPROVED) == Scores(0.8, 0.7)
    assert score(STATED, Review.REJECTED) == Scores(0.3, 0.25)


@pytest.mark.parametrize(
    ("followed", "result", "utility"),
    [
        (True, "good", 0.76),
        (True, "bad", 0.56),
        (False, "bad", 0.76),
        (False, "good", 0.56),
        (True, "mixed", 0.66),
        (True, "unknown", 0.733),
        (False, "unknown", 0.7),
    ],
)
def test_utility_follows_outcomes(followed, result, utility):
    assert score(STATED, Review.APPROVED, 1, [Trial(followed, Result(result))]).utility == utility


@given(starts, st.sampled_from(Review), witnesses, trials)
def test_scores_stay_between_zero_and_one(starts, review, witnesses, trials):
    scores = score(starts, review, witnesses, trials)

    assert 0 <= scores.confidence <= 1
    assert 0 <= scores.utility <= 1


@given(starts, witnesses, trials)
def test_approval_raises_and_rejection_lowers_both_scores(starts, witnesses, trials):
    low, middle, high = (
        score(starts, review, witnesses, trials)
        for review in (Review.REJECTED, Review.PENDING, Review.APPROVED)
    )

    assert low.confidence < middle.confidence < high.confidence
    assert low.utility < middle.utility < high.utility
    assert high.confidence >= 0.8


def test_one_note_or_one_pasted_text_is_one_witness():
    assert count_witnesses([("monday", "a"), ("monday", "b")]) == 1
    assert count_witnesses([("monday", "a"), ("friday", "a")]) == 1
    assert count_witnesses([("monday", "a"), ("friday", "b")]) == 2
