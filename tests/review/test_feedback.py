import pytest
from django.db import DatabaseError, transaction

from cognition.models import Heuristic
from cognition.review.feedback import give_feedback, review_all
from mindbase.audit import history
from mindbase.models import Event
from mindbase.refusals import Forbidden, Missing
from tests.minds import AGENT, OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


def feedback(api, target, verdict, **changes):
    return api.post(
        "/feedback", {"heuristic_id": target.pk, "verdict": verdict, "changes": changes}
    )


def test_approval_raises_the_scores_once(api):
    proposal = rule()

    first = feedback(api, proposal, "approve").json()
    events = Event.objects.count()
    again = feedback(api, proposal, "approve")

    assert (first["review"], first["confidence"], first["utility"]) == ("approved", 0.8, 0.7)
    assert again.json() == first
    assert Event.objects.count() == events
    assert "Mind-Act" not in again.headers


def test_rejection_deprecates_and_closes_contradictions_until_it_is_revived(api):
    proposal = rule()
    contradiction(proposal, rule("accept it"))

    rejected = feedback(api, proposal, "reject").json()

    assert (rejected["active"], rejected["confidence"], rejected["utility"]) == (False, 0.3, 0.25)
    assert api.get("/contradictions").json()["count"] == 0
    assert api.get("/heuristics", {"review": "rejected"}).json()["results"] == [rejected]
    assert feedback(api, proposal, "approve").json()["active"]
    assert api.get("/contradictions").json()["count"] == 1


def test_modify_makes_a_child_and_leaves_the_parent_as_it_was_worded(api):
    parent = rule()

    child = feedback(api, parent, "modify", action="ask for one", type="principle").json()

    parent.refresh_from_db()
    assert (parent.action, parent.active, parent.retired_as) == ("decline it", False, "superseded")
    assert (child["condition"], child["action"]) == (parent.condition, "ask for one")
    assert (child["version"], child["parent_id"], child["type"]) == (2, parent.pk, "principle")
    assert (child["confidence"], child["utility"]) == (0.8, 0.7)


@pytest.mark.parametrize("verdict", ["approve", "reject", "modify"])
def test_a_superseded_version_takes_no_feedback(api, verdict):
    parent = rule()
    child = feedback(api, parent, "modify", action="ask for one").json()

    stale = feedback(api, parent, verdict, **({"action": "x"} if verdict == "modify" else {}))

    assert stale.status_code == 409
    assert f"rule {child['id']}" in stale.json()["detail"]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({}, "changes"),
        ({"action": "decline it"}, "changes"),
        ({"confidence": "1"}, "changes"),
        ({"action": " "}, "action"),
        ({"type": "law"}, "type"),
        ({"condition": "x" * 2001}, "condition"),
    ],
)
def test_a_bad_modification_names_its_field(api, changes, field):
    refused = feedback(api, rule(), "modify", **changes)

    assert (refused.status_code, list(refused.json())) == (400, [field])
    assert Heuristic.objects.get().active


def test_a_bulk_review_is_all_or_nothing():
    proposal = rule()

    with pytest.raises(Missing):
        review_all(actor=OWNER, heuristic_ids=[proposal.pk, proposal.pk + 1], decision="approve")

    assert Heuristic.objects.get().review == "pending"


def test_an_agent_gives_no_feedback():
    with pytest.raises(Forbidden):
        give_feedback(actor=AGENT, heuristic_id=rule().pk, verdict="approve")


def test_the_trail_names_the_actor_and_both_states_and_holds_no_text(api):
    feedback(api, rule(), "approve")

    first, last = history(Heuristic).filter(verb="approve").order_by("id")
    assert first.actor == "owner:owner"
    assert (first.before["review"], first.before["confidence"]) == ("pending", 0.6)
    assert (last.after["review"], last.after["confidence"]) == ("approved", 0.8)
    assert "agenda" not in str(list(Event.objects.values()))


@pytest.mark.parametrize(
    ("tamper", "message"),
    [
        (lambda: Event.objects.update(actor="nobody"), "append-only"),
        (lambda: Event.objects.all().delete(), "append-only"),
        (lambda: Heuristic.objects.update(action="other"), "never reworded"),
    ],
)
def test_the_database_itself_guards_the_trail_and_the_wording(tamper, message):
    rule()

    with pytest.raises(DatabaseError, match=message), transaction.atomic():
        tamper()
