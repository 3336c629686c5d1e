import pytest
from playwright.sync_api import expect

from cognition.models import Heuristic
from cognition.review.feedback import give_feedback
from taxonomy.models import Link, Node
from taxonomy.services.links import add_link
from taxonomy.services.merging import merge_terms
from taxonomy.services.vocabulary import add_term
from tests.browser.acts import click, follow, says
from tests.browser.checks import PHONE
from tests.minds import OWNER, rule
from tests.taxonomy.making import entity, names, term

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]

ADMIN = "/admin/taxonomy"


def test_two_concepts_are_merged_in_the_admin_and_the_rule_follows(visit):
    filed = rule()
    kept, merged = (
        add_term(actor=OWNER, kind="concept", name=name)[0]
        for name in ("Wasted time", "Pointless meeting")
    )
    add_link(actor=OWNER, node=filed.lineage, relation="INSTANCE_OF", target=merged)
    page = visit("/admin/taxonomy/concept/")
    for concept in (kept, merged):
        page.get_by_role("row", name=concept.name).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option(label="Merge the selected terms")
    page.get_by_role("button", name="Go", exact=True).click()
    page.get_by_role("radio", name=kept.name).check()
    expect(page.locator("#content")).to_contain_text("Relations that move: 1")
    page.get_by_role("button", name=f"Merge into “{kept.name}”").click()
    expect(page.locator(".messagelist")).to_contain_text("Merged into")

    assert Link.objects.get(relation="INSTANCE_OF").target == kept
    expect(visit(f"/lab/rules/{filed.pk}/").get_by_role("link", name=kept.name)).to_be_visible()


def test_a_merge_follows_the_radio_keeps_both_descriptions_and_is_undone_after_a_rename(visit):
    first, second = term("delay", description="First."), term("lateness", description="Second.")
    page = visit(f"{ADMIN}/concept/merge/?terms={first.pk}&terms={second.pk}")
    page.get_by_role("radio", name="lateness").check()
    click(page, "Merge into “lateness”")
    assert term("delay").description == "Second.\n\nFirst."

    page = visit(f"{ADMIN}/concept/{second.pk}/change/")
    page.get_by_label("Name").fill("delay")
    click(page, "Save")
    follow(page, "Likely duplicates")
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    click(page, "Undo")
    concepts = Node.objects.visible().filter(kind="concept").order_by("pk")
    assert list(concepts.values_list("name", "description")) == [
        ("delay", "First."),
        ("lateness", "Second."),
    ]


def test_a_deletion_lists_what_loses_the_term_and_is_undone(visit):
    problem = entity("Long queue", IN_DOMAIN=["Work"])
    page = visit(f"{ADMIN}/domain/{term('Work', 'domain').pk}/delete/")
    expect(page.locator("#deleted-objects")).to_contain_text("Long queue")
    click(page, "Yes, I’m sure")
    assert names(problem, "IN_DOMAIN") == []
    click(page, "Undo")
    says(page, "Undone: The domain “Work” was deleted")
    assert names(problem, "IN_DOMAIN") == ["Work"]


def test_forms_that_were_open_keep_the_facets_and_aliases_added_since(visit):
    problem, concept = entity("Long queue"), term("bottleneck")
    pages = (
        visit(f"{ADMIN}/entity/{problem.pk}/change/"),
        visit(f"{ADMIN}/concept/{concept.pk}/change/"),
    )
    add_link(actor=OWNER, node=problem, relation="IN_DOMAIN", target="Work")
    merge_terms(actor=OWNER, term=term("choke point"), into=concept)
    for page in pages:
        page.get_by_label("Description").fill("Typed.")
        click(page, "Save")
        says(page, "changed successfully")
    assert (names(problem, "IN_DOMAIN"), problem.description) == (["Work"], "Typed.")
    assert (term("choke point"), term("choke point").description) == (concept, "Typed.")
    follow(pages[0], "Long queue")
    follow(pages[0], "History")
    click(pages[0], "Undo", pages[0].get_by_role("row", name="Facet added"))
    assert names(problem, "IN_DOMAIN") == []


def test_a_rule_rejected_meanwhile_is_not_approved_and_its_form_keeps_the_text(visit):
    made = rule()
    address = f"/admin/cognition/heuristic/{made.pk}/change/"
    page = visit(address)
    give_feedback(actor=OWNER, heuristic_id=made.pk, verdict="reject")
    page.get_by_label("Because").fill("time is short")
    click(page, "Save")
    expect(page.locator(".errorlist")).to_contain_text("retired")
    expect(page.get_by_label("Because")).to_have_value("time is short")
    assert Heuristic.objects.get().review == "rejected"
    expect(visit(address).locator("#content textarea")).to_have_count(0)


def test_inline_rows_keep_their_draft_though_a_facet_is_added_meanwhile(visit):
    problem = entity("Long queue", IN_DOMAIN=["Work"])
    address = f"{ADMIN}/entity/{problem.pk}/change/"
    page = visit(address)
    rows = page.locator(".inline-group .form-row:not(.empty-form)")
    rows.filter(has=page.locator("[title^=Work]")).locator("[name$=DELETE]").check()
    page.get_by_role("button", name="Add another Facet").click()
    rows.last.locator("[name$=relation]").select_option("IN_DOMAIN")
    rows.last.locator(".select2-selection").click()
    page.keyboard.type("Health")
    page.locator(".select2-results").get_by_text("Health").click()
    follow(page, "History")
    add_link(actor=OWNER, node=problem, relation="IN_DOMAIN", target="Money")
    page.go_back()
    expect(rows.last.locator(".select2-selection")).to_contain_text("Health")
    click(page, "Save and continue editing")
    assert sorted(names(problem, "IN_DOMAIN")) == ["Health", "Money"]
    click(page, "Save")
    says(page, "Nothing changed.")


def test_editing_a_rule_continues_on_its_new_version(visit):
    page = visit(f"/admin/cognition/heuristic/{rule().pk}/change/")
    for reason in ("time is short", "time is dear"):
        page.get_by_label("Because").fill(reason)
        click(page, "Save and continue editing")
    assert Heuristic.objects.values_list("version", "rationale").get(active=True) == (3, reason)


def test_a_mode_cannot_take_a_name_that_reads_like_another(visit):
    page = visit("/admin/cognition/mode/add/")
    for name in ("Analysis", "all"):
        page.get_by_label("Name").fill(name)
        click(page, "Save")
        expect(page.locator(".field-name .errorlist")).to_contain_text("taken")
