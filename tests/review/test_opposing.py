"""The owner opens a contradiction that the judge did not find."""

import pytest
from django.core.management import call_command

from cognition.models import Contradiction, Heuristic
from cognition.review.feedback import give_feedback, modify
from cognition.review.opposing import open_contradiction
from cognition.review.resolutions import resolve
from cognition.review.undo import undo
from cognition.rules.contradictions import precedence
from mindbase.refusals import Forbidden, Stale
from tests.minds import AGENT, OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


@pytest.fixture
def hourly():
    return rule("bill by the hour", approved=True)


@pytest.fixture
def fixed(hourly):
    return rule("quote a fixed price", approved=True)


def opposed(a, b):
    return open_contradiction(actor=OWNER, a=a.pk, b=b.pk)


def open_pairs():
    return list(Contradiction.objects.filter(open=True).values_list("a", "b"))


def test_it_opens_once_with_the_older_rule_first(api, hourly, fixed):
    first = api.post("/contradictions", {"a": fixed.pk, "b": hourly.pk})
    again = api.post("/contradictions", {"a": hourly.pk, "b": fixed.pk})

    pair = first.json()
    assert (first.status_code, again.status_code, again.json()) == (201, 200, pair)
    assert (pair["a"]["id"], pair["open"], pair["opened_by"]) == (hourly.pk, True, "owner")
    assert "Mind-Act" not in again.headers
    assert api.get("/health/cognition").json()["integrity"] == 0


def test_undo_leaves_nothing_to_see_and_can_be_undone(api, hourly, fixed):
    opened = opposed(hourly, fixed)

    undone = undo(actor=OWNER, act_id=opened.act)

    assert api.get(f"/contradictions/{opened.row.pk}").status_code == 404
    assert api.get(f"/heuristics/{hourly.pk}/explain").json()["contradictions"] == []
    give_feedback(actor=OWNER, heuristic_id=hourly.pk, verdict="reject")
    give_feedback(actor=OWNER, heuristic_id=hourly.pk, verdict="approve")
    assert open_pairs() == []
    undo(actor=OWNER, act_id=undone)
    assert open_pairs() == [(hourly.pk, fixed.pk)]


def test_it_can_be_opened_again_after_an_undo(hourly, fixed):
    undo(actor=OWNER, act_id=opposed(hourly, fixed).act)

    assert opposed(hourly, fixed).row.open


@pytest.mark.parametrize("edited", [False, True])
def test_it_takes_a_settlement_back_until_it_is_undone(hourly, fixed, edited):
    pair = contradiction(hourly, fixed)
    resolve(actor=OWNER, contradiction_id=pair.pk, resolution="exception", narrower="b")
    if edited:
        fixed = modify(actor=OWNER, heuristic_id=fixed.pk, changes={"rationale": "calmer"}).row

    opened = opposed(hourly, fixed)

    assert (open_pairs(), precedence()) == ([(hourly.pk, fixed.pk)], [])
    undo(actor=OWNER, act_id=opened.act)
    assert (open_pairs(), precedence()) == ([], [(fixed.lineage_id, hourly.lineage_id)])


def test_it_stays_open_through_an_edit_which_must_be_undone_first(hourly, fixed):
    opened = opposed(hourly, fixed)

    edit = modify(actor=OWNER, heuristic_id=hourly.pk, changes={"action": "bill by the day"})

    assert open_pairs() == [(fixed.pk, edit.row.pk)]
    with pytest.raises(Stale, match="later change"):
        undo(actor=OWNER, act_id=opened.act)
    undo(actor=OWNER, act_id=edit.act)
    assert open_pairs() == [(hourly.pk, fixed.pk)]
    undo(actor=OWNER, act_id=opened.act)
    assert open_pairs() == []


def test_once_settled_its_opening_cannot_be_undone(hourly, fixed):
    opened = opposed(hourly, fixed)
    resolve(actor=OWNER, contradiction_id=opened.row.pk, resolution="no_conflict")

    with pytest.raises(Stale, match="later change"):
        undo(actor=OWNER, act_id=opened.act)


def test_bad_sides_are_refused_and_nothing_is_stored(api, hourly, fixed):
    def answer(b):
        refused = api.post("/contradictions", {"a": hourly.pk, "b": b})
        return refused.status_code, *refused.json()

    raw = rule("a raw note", origin="fallback")
    give_feedback(actor=OWNER, heuristic_id=fixed.pk, verdict="reject")

    assert answer(hourly.pk) == answer("x") == answer(10**30) == (400, "b")
    assert answer(Heuristic.objects.latest("pk").pk + 1) == (404, "b")
    assert answer(fixed.pk) == answer(raw.pk) == (409, "detail")
    assert not Contradiction.objects.exists()


def test_an_agent_opens_nothing(agent, hourly, fixed):
    assert agent.post("/contradictions", {"a": hourly.pk, "b": fixed.pk}).status_code == 403
    with pytest.raises(Forbidden):
        open_contradiction(actor=AGENT, a=hourly.pk, b=fixed.pk)


def test_from_a_terminal(hourly, fixed, capsys):
    call_command("contradict", hourly.pk, fixed.pk)

    assert "conflict, opened by you" in capsys.readouterr().out
    assert open_pairs() == [(hourly.pk, fixed.pk)]
