import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from cognition.domain.settlements import Ground, Precedence, rule_on
from cognition.review.feedback import give_feedback
from cognition.review.undo import undo
from tests.consult.minds import (
    ANGER,
    FURIOUS,
    GIVE,
    HAGGLING,
    HOTFIX,
    NO_FRIDAYS,
    OUTAGE_FRIDAY,
    PLAIN_FRIDAY,
    REFUSE,
    ask,
    ids,
    place,
    rule,
    settled,
)
from tests.minds import OWNER, contradiction


@pytest.fixture
def fridays(db):
    general, narrow = rule(*NO_FRIDAYS), rule(*HOTFIX)
    return general, narrow, settled(general, narrow, "exception", narrower="b")


@pytest.fixture
def discounts(db):
    give, refuse = rule(*GIVE), rule(*REFUSE)
    scopes = {"a_scope": place("project", "Bakery"), "b_scope": place("project", "Studio")}
    settled(give, refuse, "scoped", **scopes)
    return give, refuse


def test_an_exception_overrides_its_rule_where_it_holds(api, lab, fridays):
    general, narrow, _ = fridays
    answer = api.post("/consult", {"situation": OUTAGE_FRIDAY}, format="json").json()
    assert [one["heuristic"]["id"] for one in answer["applicable"]] == [narrow.pk]
    [lost] = answer["overridden"]
    assert (lost["heuristic"]["id"], lost["by"]["id"]) == (general.pk, narrow.pk)
    assert (lost["reason"], answer["conflicts"]) == ("exception", [])
    assert "Its exception holds" in lab.post("/lab/consult/", {"situation": OUTAGE_FRIDAY}).text


def test_elsewhere_the_general_rule_stands_and_names_its_exception(fridays):
    general, narrow, _ = fridays
    answer = ask(PLAIN_FRIDAY)
    assert (ids(answer.applicable), answer.overridden) == ([general.pk], [])
    assert answer.applicable[0].unless == [narrow]


def test_a_settlement_outlives_the_wording_that_it_was_made_for(fridays):
    general, narrow, _ = fridays
    changes = {"action": "deploy the fix and tell the team"}
    newer = give_feedback(actor=OWNER, heuristic_id=narrow.pk, verdict="modify", changes=changes)
    answer = ask(OUTAGE_FRIDAY)
    assert (ids(answer.applicable), ids(answer.overridden)) == ([newer.row.pk], [general.pk])


def test_a_rejected_exception_overrides_nothing(fridays):
    general, narrow, _ = fridays
    give_feedback(actor=OWNER, heuristic_id=narrow.pk, verdict="reject")
    answer = ask(OUTAGE_FRIDAY)
    assert (ids(answer.applicable), answer.overridden) == ([general.pk], [])


def test_an_exception_that_the_mode_hides_overrides_nothing(db):
    general, narrow = rule(*NO_FRIDAYS), rule(*HOTFIX, approved=False)
    settled(general, narrow, "exception", narrower="b")
    answer = ask(OUTAGE_FRIDAY, mode="analysis")
    assert (ids(answer.applicable), ids(answer.hidden)) == ([general.pk], [narrow.pk])


def test_an_undone_settlement_is_a_conflict_again_except_in_the_past(fridays):
    general, _, settlement = fridays
    then = timezone.now()
    undo(actor=OWNER, act_id=settlement.act)
    assert ask(OUTAGE_FRIDAY).conflicts == [settlement.row]
    past = ask(OUTAGE_FRIDAY, as_of=then)
    assert (past.conflicts, ids(past.overridden)) == ([], [general.pk])


def test_the_rule_that_was_kept_prevails_if_the_other_is_revived(db):
    give, refuse = rule(*GIVE), rule(*REFUSE)
    settled(give, refuse, "keep_b")
    give_feedback(actor=OWNER, heuristic_id=give.pk, verdict="approve")
    answer = ask(HAGGLING)
    assert ids(answer.applicable) == [refuse.pk]
    assert [(one.match.rule, one.reason) for one in answer.overridden] == [(give, "precedence")]


def test_a_project_chooses_between_rules_that_each_hold_in_their_own(discounts):
    give, refuse = discounts
    answer = ask(HAGGLING, project="bakery")
    assert ids(answer.applicable) == [give.pk]
    [lost] = answer.overridden
    assert (lost.match.rule, lost.reason, lost.by) == (refuse, "scope", give)


def test_without_a_project_both_are_given_with_their_place(lab, discounts):
    give, refuse = discounts
    homes = {one.match.rule: one.holds_in[0].name for one in ask(HAGGLING).applicable}
    assert homes == {give: "Bakery", refuse: "Studio"}
    page = lab.post("/lab/consult/", {"situation": HAGGLING}).text
    assert "Holds in Bakery" in page and 'name="project"' in page


def test_in_a_third_project_neither_holds_but_a_domain_rules_out_neither(discounts):
    place("project", "Garden"), place("domain", "Haggling")
    answer = ask(HAGGLING, project="Garden")
    assert (answer.applicable, [one.by for one in answer.overridden]) == ([], [None, None])
    assert len(ask(HAGGLING, domain="Haggling").applicable) == 2


def test_an_open_conflict_is_named_only_where_it_matters(api, scripted):
    give, refuse = rule(*GIVE), rule(*REFUSE, approved=False)
    pair = contradiction(give, refuse)
    rule(*ANGER)
    [named] = api.post("/consult", {"situation": HAGGLING}, format="json").json()["conflicts"]
    assert (named["id"], named["a"]["id"], named["b"]["id"]) == (pair.pk, give.pk, refuse.pk)
    assert ask(FURIOUS).conflicts == ask(HAGGLING, mode="analysis").conflicts == []


def test_no_conflict_leaves_both_rules_active(db):
    settled(rule(*GIVE), rule(*REFUSE), "no_conflict")
    answer = ask(HAGGLING)
    assert (len(answer.applicable), answer.conflicts, answer.overridden) == (2, [], [])


def test_of_three_nested_rules_only_the_narrowest_stands():
    nested = [Precedence(2, 1, Ground.EXCEPTION), Precedence(3, 2, Ground.EXCEPTION)]
    assert rule_on({1}, nested, holding={2, 3}, elsewhere={}).prevailing == {3}
    assert rule_on({1, 2, 3}, nested, holding={2}, elsewhere={}).prevailing == {2}


RULES = st.integers(1, 6)
PAIRS = st.tuples(RULES, RULES).filter(lambda pair: pair[0] > pair[1])
GROUNDS = st.sampled_from([Ground.EXCEPTION, Ground.PRECEDENCE])


@given(
    st.sets(RULES), st.dictionaries(PAIRS, GROUNDS), st.sets(RULES), st.dictionaries(RULES, RULES)
)
def test_a_rule_gives_way_only_to_one_that_applies_here(apt, pairs, holding, elsewhere):
    precedence = [Precedence(*pair, ground) for pair, ground in pairs.items()]
    ruling = rule_on(apt, precedence, holding=holding, elsewhere=elsewhere)
    applying = ruling.prevailing | ruling.overridden.keys()
    assert not ruling.prevailing & (ruling.overridden.keys() | elsewhere.keys())
    assert not any({winner, loser} <= ruling.prevailing for winner, loser in pairs)
    for ground, winner in ruling.overridden.values():
        assert winner is None or (winner in applying and winner not in elsewhere)
        assert ground != Ground.EXCEPTION or winner in holding
    assert ruling.prevailing or applying <= elsewhere.keys()
