import pytest

from mindbase.refusals import Refusal
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.queries.neighbourhood import neighbourhood
from taxonomy.services.entities import edit_entity
from taxonomy.services.links import add_link
from taxonomy.services.merging import merge_terms
from tests.minds import OWNER, rule
from tests.taxonomy.making import entity, names, term

pytestmark = pytest.mark.django_db

NEW = "/lab/facets/new/"


def test_recording_a_problem_leads_to_how_it_was_solved_elsewhere(lab):
    fix = entity("Add a second till", kind="decision", project="Shop")
    entity("Long queue", project="Shop", SOLVED_BY=[fix])
    form = {"kind": "problem", "name": "Every change waits for one reviewer", "project": "Site"}
    pick = f"INSTANCE_OF:{term('bottleneck').pk}"
    assert pick in lab.post(f"{NEW}suggest/", form).text
    page = lab.post(NEW, {**form, "picks": [pick]}, follow=True)
    assert "you solved with “Add a second till”" in page.text


def test_the_form_names_the_missing_facet_and_keeps_what_was_typed(lab):
    page = lab.post(NEW, {"kind": "decision", "name": "Go weekly", "description": "Long story."})
    assert "Say what it is a case of" in page.text
    assert "Long story." in page.text


def test_a_doubtful_new_concept_is_made_only_when_sent_again(lab):
    term("customer loyalty")
    form = {"kind": "problem", "name": "Se van", "concept": "lealtad del cliente"}
    assert "another name for “customer loyalty”" in lab.post(NEW, form).text
    assert not Node.objects.entities().exists()
    lab.post(NEW, {**form, "advised": form["concept"]})
    assert names(Node.objects.entities().get(), "BELONGS_TO") == ["Unfiled"]


def test_a_rules_page_confirms_dismisses_and_adds_facets(lab):
    made = rule()
    node = made.lineage
    good, bad = (
        add_link(actor=OWNER, node=node, relation="IN_DOMAIN", target=name, confirmed=False)
        for name in ("Work", "Travel")
    )
    assert "(suggested)" in lab.get(f"/lab/rules/{made.pk}/").text
    lab.post(f"/lab/facets/links/{good.pk}/confirm/")
    lab.post(f"/lab/facets/links/{bad.pk}/dismiss/")
    lab.post(f"/lab/facets/{node.pk}/add/", {"slot": "BELONGS_TO:client", "name": "Acme"})
    assert "(suggested)" not in lab.get(f"/lab/rules/{made.pk}/").text
    assert names(node, "IN_DOMAIN") + names(node, "BELONGS_TO") == ["Work", "Unfiled", "Acme"]
    assert f"/lab/rules/{made.pk}/" in lab.get(f"/lab/facets/{node.pk}/").text


def test_the_browser_narrows_by_a_click_and_widens_by_another(lab):
    entity("One", IN_DOMAIN=["Work"]), entity("Two")
    [(name, count, address)] = dict(lab.get("/lab/facets/").context["menus"])["domain"]
    narrowed = lab.get(f"/lab/facets/{address}").context
    assert (name, count, [node.name for node in narrowed["page"]]) == ("Work", 1, ["One"])
    assert narrowed["chosen"] == [("domain: Work", "?")]


def test_proposed_terms_are_confirmed_or_deleted_together(lab):
    a, b, c = (term(name, confirmed=False) for name in ("one", "two", "three"))
    lab.post("/lab/facets/judge/", {"nodes": [a.pk, b.pk], "verdict": "confirm"})
    lab.post("/lab/facets/judge/", {"nodes": [c.pk], "verdict": "delete"})
    assert set(Node.objects.visible(Sight.CONFIRMED).filter(kind="concept")) == {a, b}
    assert "Deleted: “three”" in lab.get(f"/lab/facets/{c.pk}/", follow=True).text
    assert lab.get(f"/lab/facets/{c.pk}/").status_code == 404


def test_a_crowded_graph_is_cut_without_losing_its_rare_kinds():
    decision = entity("Fix", kind="decision")
    for number in range(40):
        entity(f"Problem {number}")
    sources = {link.source for link in neighbourhood(term("bottleneck"))}
    assert decision in sources
    assert len(sources) == 24


def test_names_stay_text_on_every_page(lab):
    name = "</script><img src=x>"
    named = {"project": term(name, "project"), "concept": term(name)}
    entity(name, SOLVED_BY=[entity(name, kind="decision", **named)], **named)
    pk = entity(name, project="Other", concept=name).pk
    pages = ["", "vocabulary/", "new/", f"{pk}/", f"{pk}/graph/", f"{pk}/edit/"]
    urls = [*(f"/lab/facets/{page}" for page in pages), "/lab/discoveries/"]
    for url in [*urls, "/admin/taxonomy/concept/", "/admin/taxonomy/entity/"]:
        page = lab.get(url).text
        assert "&lt;img src=x&gt;" in page, url
        assert "<img src=x" not in page, url


@pytest.mark.parametrize("query", ["since=soon", "q=%00", "kind=unicorn"])
def test_a_senseless_filter_is_explained(lab, query):
    assert lab.get(f"/lab/facets/?{query}").status_code == 400


def test_a_pattern_with_no_concept_is_offered_as_a_new_one(lab):
    form = {
        "kind": "problem",
        "name": "Only Ana can run payroll, so when she was ill nobody was paid",
    }
    pick = "INSTANCE_OF:concept:single point of failure"
    assert pick in lab.post(f"{NEW}suggest/", form).text
    lab.post(NEW, {**form, "picks": [pick]})
    assert names(Node.objects.entities().get(), "INSTANCE_OF") == ["single point of failure"]


def test_the_browser_follows_a_merged_term_and_searches_the_badges(lab):
    problem = entity("Queue", concept="choke point", IN_DOMAIN=["Work"])
    entity("Other", concept="delay")
    leaving = term("choke point")
    merge_terms(actor=OWNER, term=leaving, into=term("bottleneck"))
    for query in (f"instance_of=id:{leaving.pk}", "q=bottleneck", "q=trabajo+queue"):
        assert list(lab.get(f"/lab/facets/?{query}").context["page"]) == [problem]


def test_a_problem_with_no_project_is_shown_the_other_cases_of_its_concept(lab):
    first, second = (entity(name, project="Unfiled") for name in ("Queue", "Wait"))
    assert lab.get(second.get_absolute_url()).context["alike"] == [first]


def test_a_rule_takes_no_description_outside_its_lineage():
    with pytest.raises(Refusal, match="not as an entity"):
        edit_entity(actor=OWNER, entity=rule().lineage, description="Another meaning.")
