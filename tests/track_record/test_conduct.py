import pytest

from cognition.domain.conduct import (
    AROUND,
    STRAY_RULE,
    USUAL_NEARNESS,
    clash_in,
    in_its_setting,
    is_followed,
    lead_of,
    nearness,
    occasion_in,
)
from cognition.domain.stance import Claim, Opinion

BREAKS, KEEPS = Opinion(0.02, 0.8, 0.8), Opinion(0.8, 0.02, 0.8)
UNRELATED = Opinion(0.02, 0.02, 0.02)


def test_only_a_passage_that_breaks_a_rule_clashes():
    assert [clash_in(one, USUAL_NEARNESS) for one in (BREAKS, KEEPS, UNRELATED)] == [
        0.8,
        None,
        None,
    ]


def test_a_rule_far_behind_the_nearest_needs_a_surer_judge():
    behind = nearness(USUAL_NEARNESS, USUAL_NEARNESS + 0.06)
    assert clash_in(BREAKS, behind) is None
    assert clash_in(Opinion(0.01, 0.98, 0.98), behind)


def test_a_deed_is_an_occasion_whichever_way_it_went():
    assert [bool(occasion_in(one, 0)) for one in (BREAKS, KEEPS, UNRELATED)] == [True, True, False]
    assert [is_followed(Claim("wait"), one, one) for one in (BREAKS, KEEPS)] == [False, True]


def test_a_doubtful_judge_is_enough_only_for_a_rule_well_ahead_of_the_others():
    assert occasion_in(KEEPS, lead_of(0.85, rival=0.8), in_setting=0.4)
    assert occasion_in(KEEPS, lead_of(0.85, rival=0.85), in_setting=0.4) is None


def test_the_setting_decides_for_a_vague_deed_but_not_for_an_unrelated_one():
    vague = Opinion(0.2, 0.1, 0.3)
    assert occasion_in(vague, 0, in_setting=0.9)
    assert occasion_in(vague, 0, in_setting=0.3) is None
    assert occasion_in(UNRELATED, 0, in_setting=0.99) is None


def test_an_only_rule_gains_nothing_by_having_no_rival():
    assert lead_of(STRAY_RULE, rival=0) == 0


@pytest.mark.parametrize(("warns", "followed"), [(False, True), (True, False)])
def test_the_judges_sternness_is_allowed_for_unless_its_answer_was_turned_round(warns, followed):
    torn = Opinion(0.4, 0.5, 0.9)
    assert is_followed(Claim("wait", warns=warns), torn, torn) == followed


@pytest.mark.parametrize(
    ("deed", "setting", "followed"),
    [
        (UNRELATED, KEEPS, True),
        (UNRELATED, BREAKS, False),
        (KEEPS, BREAKS, True),
        (BREAKS, KEEPS, False),
        (UNRELATED, UNRELATED, None),
    ],
)
def test_the_setting_tells_which_way_it_went_only_if_the_deed_does_not(deed, setting, followed):
    assert is_followed(Claim("wait"), deed, setting) == followed


def test_an_episode_is_read_with_the_words_around_it_however_long_the_passage():
    filler = "Rain. " * 1000
    read = in_its_setting("I said no.", f"{filler}A rush job.\nI said no. Phew. {filler}")
    assert "A rush job. I said no. Phew." in read and len(read) < 3 * AROUND
