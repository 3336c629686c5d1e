"""Agents get what the owner shared, and what that needs."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from cognition.domain.rules import Candidate, Origin
from cognition.models import Heuristic, SharingNotice
from cognition.review.authoring import write_rule
from cognition.review.feedback import give_feedback, modify, review_all
from cognition.review.undo import undo
from cognition.rules.lineages import add_evidence
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from taxonomy.services.entities import record_entity
from tests.minds import OWNER, rule, thought

pytestmark = pytest.mark.django_db
CLINIC = {"project": "Fertility clinic"}
LISTS = ("heuristics", "projects", "domains", "concepts", "clients", "entities", "discoveries")


def actions(agent):
    listed = agent.get("/heuristics", {"mode": "all"}).json()["results"]
    return sorted(one["action"] for one in listed)


def projects(agent):
    return [one["name"] for one in agent.get("/projects").json()["results"]]


def feedback(api, made, verdict, **changes):
    return api.post("/feedback", {"heuristic_id": made.pk, "verdict": verdict, "changes": changes})


def test_approving_and_confirming_show_an_agent_nothing_and_the_answer_says_why(api, agent):
    made = rule("sleep at ten", noted=CLINIC)
    assert feedback(api, made, "approve").json()["shared"] is False
    write_rule(actor=OWNER, action="save a tenth", **CLINIC)
    facets = {"BELONGS_TO": [CLINIC["project"]], "INSTANCE_OF": ["waiting"]}
    record_entity(actor=OWNER, kind="problem", name="Third cycle", facets=facets)
    for name in LISTS:
        answer = agent.get(f"/{name}").json()
        assert answer["count"] == 0 and "shared" in answer["note"], name
    assert "Fertility" not in agent.get("/facets").text
    assert agent.get("/projects/similar", {"name": "fertility clinic"}).json()["existing"] is None
    assert "Fertility" not in agent.post("/projects", {"name": "fertility clinic"}).text
    assert "Fertility" not in agent.post("/classify", {"text": "At the fertility clinic."}).text
    assert agent.post("/consult", {"situation": "Late", **CLINIC}).status_code == 400
    assert agent.post("/outcomes", {"heuristic_id": made.pk, "followed": True}).status_code == 404
    for path, body in (("/consult", {"situation": "Late"}), ("/check", {"draft": "We stay up."})):
        assert "has not shared any rule" in agent.post(path, body).json()["note"]
    exported = api.get("/export", {"format": "agents"}).getvalue().decode()
    assert "sleep" not in exported and "has not shared any rule" in exported


@pytest.mark.parametrize("verdict", ["approve", "modify"])
def test_sharing_takes_one_step_makes_no_version_and_can_be_undone(api, agent, verdict):
    made = rule("test first", noted={"project": "Shop"})
    rule("sleep at ten", approved=True, shared=False, noted=CLINIC)
    answer = feedback(api, made, verdict, shared=True)
    assert (answer.json()["id"], answer.json()["shared"]) == (made.pk, True)
    assert (actions(agent), projects(agent)) == (["test first"], ["Shop"])
    api.post("/undo", {"act": answer["Mind-Act"]})
    assert (actions(agent), projects(agent)) == ([], [])


def test_stopping_keeps_the_approval_and_a_bad_value_changes_nothing(api, agent):
    made = rule(approved=True)
    assert feedback(api, made, "modify", shared="perhaps").status_code == 400
    assert feedback(api, made, "reject", shared=True).status_code == 400
    assert actions(agent)
    answer = feedback(api, made, "modify", shared=False).json()
    assert (answer["review"], answer["shared"], actions(agent)) == ("approved", False, [])


def test_an_edit_keeps_the_choice_and_undoing_it_does_not_share_again(agent):
    made = rule("test first", approved=True)
    edit = modify(actor=OWNER, heuristic_id=made.pk, changes={"action": "test early"})
    assert actions(agent) == ["test early"]
    review_all(actor=OWNER, heuristic_ids=[edit.row.pk], decision="unshare")
    undo(actor=OWNER, act_id=edit.act)
    assert actions(agent) == []


def test_a_rejected_rule_that_is_approved_again_is_not_shared(agent):
    made = rule(approved=True)
    for verdict in ("reject", "approve"):
        give_feedback(actor=OWNER, heuristic_id=made.pk, verdict=verdict)
    assert actions(agent) == []


def test_a_project_shares_what_is_approved_in_it_today(agent):
    shop = {"noted": {"project": "Shop"}, "shared": False}
    rule("test first", approved=True, **shop)
    later = rule("ship small", **shop)
    rule("sleep at ten", approved=True, shared=False, noted=CLINIC)
    call_command("share", project="shop")
    give_feedback(actor=OWNER, heuristic_id=later.pk, verdict="approve")
    assert (actions(agent), projects(agent)) == (["test first"], ["Shop"])
    call_command("share", project="shop", stop=True)
    assert (actions(agent), projects(agent)) == ([], [])


def test_a_note_that_repeats_a_shared_rule_does_not_show_its_project(agent):
    made = rule(approved=True, noted={"project": "Shop"})
    again = thought("If a meeting has no agenda, decline it!", **CLINIC)
    with acting(INFERENCE, "merge") as act:
        add_evidence(act, made, again, Candidate(made.wording, again.content, Origin.STATED))
    assert projects(agent) == ["Shop"] and "Fertility" not in agent.get("/heuristics").text


def test_the_lab_shares_a_selection_or_a_project_from_review(lab, agent):
    chosen = [f"{rule(action).pk}:pending" for action in ("one", "two")]
    third = rule("three", approved=True, shared=False, noted={"project": "Shop"})
    lab.post(reverse("rules-decide"), {"rule": chosen, "decision": "share"})
    assert actions(agent) == ["one", "two"]
    lab.post(reverse("review-share-project"), {"project": third.lineage.links.get().target_id})
    assert lab.get(reverse("review-shared")).context["page"].paginator.count == 3


def test_an_upgrade_keeps_approved_rules_shared_and_the_lab_says_so_once(lab):
    approved, _ = rule("one", approved=True, shared=False), rule("two")
    connection.check_constraints()
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("taxonomy", "0001_initial")])
    MigrationExecutor(connection).migrate(latest)
    assert list(Heuristic.objects.shared()) == [approved]
    assert "before the upgrade" in lab.get(reverse("dashboard")).text
    lab.post(reverse("review-shared-seen"))
    assert not SharingNotice.objects.exists()
