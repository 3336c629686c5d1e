from cognition.domain.conduct import USUAL_NEARNESS, clash_in, conduct_in, nearness
from cognition.domain.stance import Opinion

BREAKS, KEEPS = Opinion(0.02, 0.8, 0.8), Opinion(0.8, 0.02, 0.8)
UNRELATED = Opinion(0.02, 0.02, 0.02)


def test_only_a_passage_that_breaks_a_rule_clashes():
    assert [clash_in(one, USUAL_NEARNESS) for one in (BREAKS, KEEPS, UNRELATED)] == [
        0.8,
        None,
        None,
    ]


def test_a_deed_is_an_occasion_whichever_way_it_went():
    broken, followed, neither = (conduct_in(o, USUAL_NEARNESS) for o in (BREAKS, KEEPS, UNRELATED))
    assert (broken.followed, followed.followed, neither) == (False, True, None)


def test_a_rule_far_behind_the_nearest_needs_a_surer_judge():
    behind = nearness(USUAL_NEARNESS, USUAL_NEARNESS + 0.06)
    assert (clash_in(BREAKS, behind), conduct_in(BREAKS, behind)) == (None, None)
    assert clash_in(Opinion(0.01, 0.98, 0.98), behind)
