"""Every entity has a context, and a Problem, Decision or Vulnerability has an identity."""

import pytest

from cognition.review.undo import undo
from mindbase.refusals import Refusal, Stale
from taxonomy.models import Node
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node
from taxonomy.services.links import add_link, dismiss_link
from tests.minds import OWNER, rule, thought
from tests.taxonomy.making import entity, last_act, names, term

pytestmark = pytest.mark.django_db


def post(api, kind="Problem", **facets):
    return api.post("/entities", {"kind": kind, "name": "Slow checkout", "facets": facets})


@pytest.mark.parametrize("kind", ["Problem", "decision", "vulnerability", "incident"])
def test_a_refusal_names_the_missing_identity_and_stores_nothing(api, kind):
    before = Node.objects.count()
    response = post(api, kind, BELONGS_TO=["Alpha"])
    assert response.status_code == 400
    assert "INSTANCE_OF" in response.json()["facets"][0]
    assert Node.objects.count() == before


def test_every_kind_needs_a_context_but_not_every_kind_an_identity(api):
    assert "BELONGS_TO" in post(api, "gear").json()["facets"][0]
    assert post(api, "gear", BELONGS_TO=["Studio"]).status_code == 201


def test_a_missing_domain_is_only_a_warning_that_shows_in_health(api):
    made = post(api, BELONGS_TO=["Alpha"], INSTANCE_OF=["bottleneck"]).json()
    assert [warning["code"] for warning in made["warnings"]] == ["missing_domain"]
    assert '"without_domain":1' in api.get("/health/cognition").text
    api.patch(f"/entities/{made['id']}", {"facets": {"IN_DOMAIN": ["software"]}})
    assert '"without_domain":0' in api.get("/health/cognition").text


def test_a_relation_takes_only_its_own_kinds_of_target(api):
    response = post(api, BELONGS_TO=["Alpha"], INSTANCE_OF=["Cybersecurity"])
    assert "INSTANCE_OF takes: Concept" in response.json()["facets"][0]
    assert "no relation" in post(api, LIKES=["x"]).json()["facets"][0]


def test_an_ambiguous_name_is_settled_by_its_kind(api):
    term("Acme", "project"), term("Acme", "client")
    assert "ambiguous" in post(api, "gear", BELONGS_TO=["acme"]).json()["facets"][0]
    made = post(api, "gear", BELONGS_TO=[{"kind": "Client", "name": "acme"}]).json()
    assert [facet["kind"] for facet in made["facets"]["BELONGS_TO"]] == ["client"]


def test_an_edit_cannot_drop_below_the_minimum(api):
    problem, gear = entity("Queue"), entity("Lens", kind="gear", concept=None)
    assert api.patch(f"/entities/{problem.pk}", {"facets": {"BELONGS_TO": []}}).status_code == 400
    assert api.patch(f"/entities/{gear.pk}", {"kind": "problem"}).status_code == 400
    assert api.put(f"/entities/{problem.pk}", {"kind": "problem", "name": "Q"}).status_code == 400
    assert names(problem, "BELONGS_TO") == ["Alpha"]


def test_what_was_read_can_be_written_back_without_confirming_a_suggestion(api):
    problem = entity("Queue")
    add_link(actor=OWNER, node=problem, relation="IN_DOMAIN", target="Work", confirmed=False)
    read = api.get(f"/entities/{problem.pk}").json()
    assert api.put(f"/entities/{problem.pk}", read).json()["facets"] == read["facets"]


def test_a_suggestion_does_not_count_towards_the_minimum():
    problem = entity("Queue")
    add_link(actor=OWNER, node=problem, relation="INSTANCE_OF", target="delay", confirmed=False)
    with pytest.raises(Refusal, match="INSTANCE_OF"):
        dismiss_link(actor=OWNER, link=problem.links.get(target__name="bottleneck"))


def test_a_term_cannot_be_deleted_while_it_is_the_only_identity_or_context(api):
    problem = entity("Queue")
    concept, project = term("bottleneck"), term("Alpha", "project")
    assert "INSTANCE_OF" in api.delete(f"/concepts/{concept.pk}").json()["facets"][0]
    assert "BELONGS_TO" in api.delete(f"/projects/{project.pk}").json()["facets"][0]
    add_link(actor=OWNER, node=problem, relation="INSTANCE_OF", target="delay")
    assert api.delete(f"/concepts/{concept.pk}").status_code == 204
    assert names(problem, "INSTANCE_OF") == ["delay"]


def test_a_project_with_thoughts_and_the_default_project_cannot_be_deleted():
    with pytest.raises(Refusal, match=r"thoughts \(1\)"):
        delete_node(actor=OWNER, node=thought("Rain.", project="Huerto").project)
    with pytest.raises(Refusal, match="default project"):
        delete_node(actor=OWNER, node=term("Unfiled", "project"))


def test_an_unreviewed_rule_keeps_its_context_too():
    with pytest.raises(Refusal, match="BELONGS_TO"):
        dismiss_link(actor=OWNER, link=rule().lineage.links.get())


def test_a_rule_is_not_created_renamed_or_deleted_as_an_entity(api):
    url = f"/entities/{rule().lineage_id}"
    assert post(api, "heuristic", BELONGS_TO=["Alpha"]).status_code == 400
    assert api.patch(url, {"name": "Other"}).status_code == 400
    assert api.delete(url).status_code == 400
    assert api.patch(url, {"facets": {"IN_DOMAIN": ["Work"]}}).status_code == 200


def test_a_proposal_must_meet_the_minimum_when_it_is_confirmed():
    with pytest.raises(Refusal, match="INSTANCE_OF"):
        confirm_node(actor=OWNER, node=entity("Vague", concept=None, confirmed=False))
    confirm_node(actor=OWNER, node=entity("Clear", concept="new idea", confirmed=False))
    assert Node.objects.get(name="new idea").confirmed


def test_an_undo_cannot_bring_back_an_entity_whose_concept_has_gone():
    deletion = delete_node(actor=OWNER, node=entity("Queue"))
    delete_node(actor=OWNER, node=term("bottleneck"))
    with pytest.raises(Stale, match="INSTANCE_OF"):
        undo(actor=OWNER, act_id=deletion)


def test_an_undo_cannot_take_away_the_only_identity():
    problem = entity("Queue")
    add_link(actor=OWNER, node=problem, relation="INSTANCE_OF", target="delay")
    addition = last_act()
    dismiss_link(actor=OWNER, link=problem.links.get(target__name="bottleneck"))
    with pytest.raises(Stale):
        undo(actor=OWNER, act_id=addition)


def test_a_profile_adds_kinds_that_obey_the_same_minimum(api):
    kinds = [{"name": "Pest", "needs_identity": True}, {"name": "bed"}]
    assert api.post("/profiles", {"name": "Garden", "kinds": kinds}).status_code == 201
    assert post(api, "pest", BELONGS_TO=["Huerto"]).status_code == 400
    assert post(api, "bed", BELONGS_TO=["Huerto"]).status_code == 201
    stricter = {"name": "garden", "kinds": [{"name": "bed", "needs_identity": True}]}
    assert api.post("/profiles", stricter).status_code == 400
    assert api.post("/profiles", {"name": "x", "kinds": [{"name": "problem"}]}).status_code == 400
