import pytest

from mindbase.models import Event
from taxonomy.models import Node
from tests.minds import rule
from tests.taxonomy.making import entity, last_act, names, term

pytestmark = pytest.mark.django_db

ADMIN = "/admin/taxonomy"


def entity_form(*links, initial=0, **fields):
    data = {"kind": "problem", "name": "Queue", "noted_at_0": "2024-01-01", "noted_at_1": "10:00"}
    data |= {"links-TOTAL_FORMS": len(links), "links-INITIAL_FORMS": initial, **fields}
    for at, link in enumerate(links):
        data |= {f"links-{at}-{name}": value for name, value in {"confirm": "on", **link}.items()}
    return data


def link(relation, target):
    return {"relation": relation, "target": target.pk}


def rows_of(node):
    return [{"id": k.pk, **link(k.relation, k.target)} for k in node.links.order_by("pk")]


def test_an_entity_is_added_with_its_relations_or_refused_with_the_form_kept(lab):
    context, identity = link("BELONGS_TO", term("A", "project")), link("INSTANCE_OF", term("delay"))
    refused = lab.post(f"{ADMIN}/entity/add/", entity_form(context))
    assert "needs a Concept" in refused.text
    assert 'value="Queue"' in refused.text
    assert not Node.objects.entities().exists()
    assert lab.post(f"{ADMIN}/entity/add/", entity_form(context, identity)).status_code == 302
    assert names(Node.objects.entities().get(), "INSTANCE_OF") == ["delay"]
    assert Event.objects.latest("id").actor == "owner:owner"


def test_an_inline_relation_can_be_replaced_but_not_just_removed(lab):
    problem = entity("Queue")
    context, identity = rows_of(problem)
    rows, url = [context, {**identity, "DELETE": "on"}], f"{ADMIN}/entity/{problem.pk}/change/"
    assert "needs a Concept" in lab.post(url, entity_form(*rows, initial=2)).text
    lab.post(url, entity_form(*rows, link("INSTANCE_OF", term("delay")), initial=2))
    assert names(problem, "INSTANCE_OF") == ["delay"]


def test_a_rule_takes_facets_but_no_new_name_and_no_deletion(lab):
    lineage = rule().lineage
    rows = [*rows_of(lineage), link("IN_DOMAIN", term("Work", "domain"))]
    lab.post(f"{ADMIN}/entity/{lineage.pk}/change/", entity_form(*rows, initial=1))
    assert names(lineage, "IN_DOMAIN") == ["Work"]
    assert lineage.name != "Queue"
    assert lab.get(f"{ADMIN}/entity/{lineage.pk}/delete/").status_code == 403


def test_a_deletion_that_breaks_the_minimum_is_refused_alone_and_in_bulk(lab):
    entity("Queue")
    needed, spare = term("bottleneck"), term("delay")
    assert (
        "needs a Concept" in lab.post(f"{ADMIN}/concept/{needed.pk}/delete/", {"post": "yes"}).text
    )
    bulk = {"action": "delete_selected", "post": "yes", "_selected_action": [needed.pk, spare.pk]}
    assert "needs a Concept" in lab.post(f"{ADMIN}/concept/", bulk).text
    lab.post(f"{ADMIN}/concept/{spare.pk}/delete/", {"post": "yes"})
    assert [node.name for node in Node.objects.visible().filter(kind="concept")] == ["bottleneck"]


def test_adding_a_term_searches_first_and_warns(lab):
    term("bottleneck")
    assert "already names" in lab.post(f"{ADMIN}/concept/add/", {"name": "Bottlenecks"}).text
    form = {"name": "line-47-fix", "alias_names": "l47\n"}
    assert "one occasion" in lab.post(f"{ADMIN}/concept/add/", form, follow=True).text
    assert "line-47-fix" in lab.get(f"{ADMIN}/concept/?q=L47").text
    lab.post(f"{ADMIN}/concept/{term('l47').pk}/change/", {"name": "hotfix", "alias_names": "l47"})
    assert term("line-47-fix").name == "hotfix"


def test_autocomplete_tells_kinds_apart(lab):
    term("Acme", "project"), term("Acme", "client")
    query = "app_label=taxonomy&model_name=link&field_name=target&term=acm"
    options = lab.get(f"/admin/autocomplete/?{query}").json()["results"]
    assert {option["text"] for option in options} == {"Acme (Project)", "Acme (Client)"}


def test_a_likely_duplicate_is_previewed_merged_and_brought_back(lab):
    problem = entity("Regulars leave", concept="lealtad del cliente")
    old, new = term("lealtad del cliente"), term("customer loyalty")
    term("inflation"), term("deflation")
    queue = lab.get(f"{ADMIN}/concept/duplicates/")
    assert [(pair.older, pair.newer) for pair in queue.context["pairs"]] == [(old, new)]
    chosen = {"terms": [old.pk, new.pk], "into": new.pk}
    assert "Regulars leave" in lab.get(f"{ADMIN}/concept/merge/", chosen).text
    assert names(problem, "INSTANCE_OF") == [old.name]
    after = lab.post(f"{ADMIN}/concept/merge/", chosen, follow=True)
    assert names(problem, "INSTANCE_OF") == [new.name]
    assert f"/lab/undo/{last_act()}/" in after.text
    lab.post(f"/lab/undo/{last_act()}/")
    assert names(problem, "INSTANCE_OF") == [old.name]
    assert lab.post(f"{ADMIN}/concept/duplicates/", chosen, follow=True).context["pairs"] == []


def test_a_kind_is_added_as_data(lab):
    lab.post(f"{ADMIN}/kind/add/", {"name": "pest", "profile": "garden", "active": "on"})
    assert entity("Aphids", kind="pest", concept=None).kind == "pest"


def test_a_damaged_form_is_shown_again(lab):
    page = lab.post(f"{ADMIN}/entity/add/", entity_form(**{"links-TOTAL_FORMS": "x"}))
    assert "ManagementForm" in page.text
