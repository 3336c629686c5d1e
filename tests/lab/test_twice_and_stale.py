"""A repeated, stale or refused form, as the server meets it."""

import pytest
from django.urls import reverse

from cognition.models import Heuristic, Mode, Thought
from cognition.review.feedback import give_feedback
from taxonomy.models import Kind, Node
from taxonomy.services.links import add_link, dismiss_link
from tests.faults.forms import Submissions
from tests.minds import OWNER, rule
from tests.taxonomy.making import entity, names

pytestmark = pytest.mark.django_db


def opened(lab, address):
    """The fields that the page's last form would send."""
    forms = Submissions(address, lab.get(address).text).found
    return [form for form in forms if (form.method, form.path) == ("post", address)][-1].fields


def test_the_same_form_sent_twice_is_carried_out_once_and_answered_alike(lab):
    sent = {"content": "It rained.", "csrfmiddlewaretoken": "one drawing"}
    first, second = (lab.post(reverse("thought-add"), sent) for _click in range(2))
    assert Thought.objects.count() == 1
    assert (second.status_code, second["Location"]) == (302, first.url)
    assert second.cookies["messages"].value == first.cookies["messages"].value
    lab.post(reverse("thought-add"), {**sent, "content": "It stopped."})
    assert Thought.objects.count() == 2


def test_a_refusal_leads_back_to_the_form_and_does_not_count_as_saved(lab):
    sent = {"content": " ", "csrfmiddlewaretoken": "one drawing"}
    response = lab.post(reverse("thought-add"), sent, headers={"Referer": reverse("rules")})
    assert (response.url, "mind_saved" in response.cookies) == (reverse("rules"), False)
    assert "The text is empty." in lab.get(response.url).text


def test_an_edit_revives_a_rule_rejected_meanwhile_only_when_sent_again(lab):
    made = rule()
    address = reverse("rule-edit", args=[made.pk])
    sent = {"action": "leave", "type": "rule", "seen": opened(lab, address)["seen"]}
    give_feedback(actor=OWNER, heuristic_id=made.pk, verdict="reject")
    refused = lab.post(address, sent)
    assert ("perhaps in another tab" in refused.text, Heuristic.objects.count()) == (True, 1)
    lab.post(address, {**sent, "seen": refused.context["form"]["seen"].value()})
    assert Heuristic.objects.approved().get().action == "leave"


def test_a_stale_mode_form_keeps_the_setting_that_it_did_not_touch(lab):
    mode = Mode.objects.get(name="learning")
    address = f"/admin/cognition/mode/{mode.pk}/change/"
    sent = {name: getattr(mode, name) for name in ("min_utility", "ranking", "boost")}
    sent |= {"min_confidence": mode.min_confidence, "shown": opened(lab, address)["shown"]}
    lab.post(address, {**sent, "min_confidence": 0.35})
    lab.post(address, {**sent, "boost": 0.45})
    mode.refresh_from_db()
    assert (mode.min_confidence, mode.boost) == (0.35, 0.45)


def test_a_stale_entity_form_does_not_bring_back_a_facet_removed_since(lab):
    problem = entity("Queue")
    domain = add_link(actor=OWNER, node=problem, relation="IN_DOMAIN", target="Work")
    sent = {"kind": "problem", "name": "Line", "noted_at_0": "2024-01-01", "noted_at_1": "10:00"}
    sent |= {"links-TOTAL_FORMS": 3, "links-INITIAL_FORMS": 3}
    for at, link in enumerate(problem.links.all()):
        row = {"id": link.pk, "relation": link.relation, "target": link.target_id, "confirm": "on"}
        sent |= {f"links-{at}-{name}": value for name, value in row.items()}
    dismiss_link(actor=OWNER, link=domain)
    lab.post(f"/admin/taxonomy/entity/{problem.pk}/change/", sent)
    assert (names(problem, "IN_DOMAIN"), problem.name) == ([], "Line")


def test_a_kind_that_exists_is_not_added_over(lab):
    page = lab.post("/admin/taxonomy/kind/add/", {"name": "Bug", "profile": "garden"})
    assert "already exists" in page.text
    assert Kind.objects.get(name="bug").profile == "software"


def test_two_decisions_of_one_name_are_told_apart(lab):
    problem = entity("Queue")
    _first, second = (entity("Add a till", kind="decision", project=name) for name in "AB")
    sent = {"slot": "SOLVED_BY:decision", "name": "Add a till"}
    offered = lab.get(reverse("facet-names"), sent).context["names"]
    lab.post(reverse("facet-add", args=[problem.pk]), {**sent, "name": offered[1]})
    assert Node.objects.get(uses__relation="SOLVED_BY") == second
