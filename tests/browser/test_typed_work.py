"""Nothing typed is lost, nothing is done twice, and a mistake is shown beside its field."""

import pytest
from playwright.sync_api import expect

from cognition.models import Heuristic, Thought
from cognition.review.authoring import write_rule
from taxonomy.models import Node
from taxonomy.services.vocabulary import edit_term
from tests.browser.acts import click, expect_refusals, follow, press, redrawn, says, switch_mode
from tests.browser.checks import PHONE
from tests.inference.ollama.scripted import scripted_ollama
from tests.minds import OWNER, rule, thought
from tests.taxonomy.making import entity, names, term

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]


def kept(page):
    return page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_half_written_rule_outlives_a_mode_a_thought_a_link_and_back(visit):
    page = visit(f"/lab/thoughts/{thought('Umbrellas belong in the bag.').pk}/")
    then = page.get_by_role("textbox", name="Then")
    then.fill("carry one")
    switch_mode(page, "values")
    page.get_by_label("Add a thought").fill("It rained.")
    click(page, "Save the thought")
    page.get_by_label("Add a thought").fill("Half a")
    follow(page, "Drift")
    page.go_back()
    expect(then).to_have_value("carry one")
    expect(page.get_by_label("Add a thought")).to_have_value("Half a")
    click(page, "Save and approve")
    assert Heuristic.objects.get().action == "carry one"
    page.go_back()
    expect(then).to_have_value("")


def test_the_editor_keeps_its_text_until_it_is_cancelled(visit):
    page = visit(f"/lab/rules/{rule('stay').pk}/")
    then = page.get_by_role("textbox", name="Then")
    page.keyboard.press("e")
    then.fill("stay a while")
    page.reload()
    page.keyboard.press("e")
    expect(then).to_have_value("stay a while")
    page.get_by_role("button", name="Cancel").click()
    page.reload()
    page.keyboard.press("e")
    expect(then).to_have_value("stay")


def test_an_answer_is_given_again_after_a_mode_and_after_back(visit):
    write_rule(actor=OWNER, condition="a meeting has no agenda", action="decline it")
    page = visit("/lab/consult/")
    page.set_viewport_size({"width": 1280, "height": 500})
    page.locator("main textarea").fill("a meeting has no agenda")
    press(page, ["Control+Enter"])
    assert page.evaluate("scrollY") == 0
    answer = page.locator("main form.stack")
    switch_mode(page, "values")
    expect(answer).to_be_visible()
    says(page, "Mode: Values.")
    follow(page, "Drift")
    page.go_back()
    expect(answer).to_be_visible()


def test_signing_out_leaves_no_text_in_any_tab(visit):
    other, page = visit("/lab/"), visit("/lab/settings/")
    for tab in (other, page):
        tab.get_by_label("Add a thought").fill("a secret")
        assert "secret" in kept(tab)
    click(page, "Sign out")
    other.wait_for_url("**/sign-in/")
    assert "secret" not in kept(page) + kept(other)


def test_a_ticked_suggestion_stays_as_the_text_changes(visit):
    term("bottleneck")
    page = visit("/lab/facets/new/")
    page.get_by_label("Name").fill("bottleneck")
    box = page.get_by_role("checkbox", name="bottleneck")
    box.check()
    with page.expect_response(lambda answer: "tomatoes" in (answer.request.post_data or "")):
        page.get_by_label("Name").fill("tomatoes")
    page.get_by_label("Solved by").fill("Water at dawn")
    expect(box).to_be_checked()
    click(page, "Record")
    problem = Node.objects.get(kind="problem")
    assert names(problem, "INSTANCE_OF") + names(problem, "SOLVED_BY") == [
        "bottleneck",
        "Water at dawn",
    ]


def test_a_double_click_decides_one_rule_records_once_and_erases_once(visit):
    rule("stay"), rule("leave"), term("delay")
    page = visit("/lab/review/")
    with redrawn(page):
        page.get_by_role("button", name="Approve").dblclick(delay=400)
    assert Heuristic.objects.approved().count() == 1

    page = visit("/lab/facets/new/")
    page.get_by_label("Name").fill("Late flour")
    page.get_by_role("combobox", name="Concept").fill("delay")
    page.get_by_role("button", name="Record").dblclick(delay=30)
    says(page, "Recorded.")
    assert Node.objects.filter(name="Late flour").count() == 1

    page = visit(f"/lab/thoughts/{thought('A slip.').pk}/")
    follow(page, "Forget")
    page.get_by_role("button", name="Erase for good").dblclick(delay=30)
    says(page, "Erased.")
    assert Thought.objects.filter(erased=True).count() == 1


def test_a_stale_form_keeps_what_is_newer_and_asks_before_it_replaces(visit):
    delay = term("delay")
    page = visit(f"/lab/facets/{delay.pk}/edit/")
    edit_term(actor=OWNER, term=delay, name="lateness", description="Theirs.")
    page.get_by_label("Description").fill("Mine.")
    click(page, "Save")
    expect(page.locator(".errorlist")).to_contain_text("changed to “Theirs.”")
    click(page, "Save")
    delay.refresh_from_db()
    assert (delay.name, delay.description) == ("lateness", "Mine.")


@pytest.mark.parametrize(("address", "button"), [("drift", "Show"), ("facets", "Filter")])
def test_a_period_that_ends_before_it_begins_is_marked(visit, complaints, address, button):
    page = visit(f"/lab/{address}/")
    page.get_by_label("From").fill("2026-03-02")
    page.get_by_label("To", exact=True).fill("2026-03-01")
    page.get_by_role("button", name=button).click()
    expect(page.locator("[name=until] + .errorlist")).to_contain_text("ends before it begins")
    page.locator("[name=until]").fill("2026-03-03")
    click(page, button)
    assert "until=2026-03-03" in page.url
    expect_refusals(complaints)


def test_too_many_files_are_refused_beside_their_field(visit, complaints):
    files = [{"name": f"{n}.md", "mimeType": "text/plain", "buffer": b"Hi."} for n in range(101)]
    page = visit("/lab/import/")
    page.get_by_label("Files").set_input_files(files)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[name=notes] + .errorlist")).to_contain_text("At most 100 files")
    page.get_by_label("Files").set_input_files(files[:2])
    click(page, "Preview")
    expect(page.locator("#upload")).to_contain_text("Reading the files")
    expect_refusals(complaints)


def test_models_are_looked_for_at_the_typed_address(visit):
    with scripted_ollama() as server:
        page = visit("/lab/settings/")
        page.get_by_label("Address").fill(server.url)
        page.get_by_role("button", name="Look for installed models").click()
        expect(page.locator("#ollama-status")).to_contain_text("Installed:")


def test_a_triple_click_quotes_the_passage(visit):
    page = visit(f"/lab/thoughts/{thought('Umbrellas belong in the bag.').pk}/")
    page.locator("[data-quotable]").click(click_count=3)
    expect(page.get_by_label("Quote")).to_have_value("Umbrellas belong in the bag.")


def test_on_a_phone_nothing_jumps_hides_or_covers(visit):
    for number in range(12):
        rule(f"do {number}"), entity(f"Problem {number}")
    page = visit("/lab/rules/")
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Add a thought").fill("It rained.")
    press(page, ["Control+Enter"])
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    approve = page.get_by_role("button", name="Approve", exact=True).nth(6)
    approve.evaluate("button => button.scrollIntoView({block: 'center'})")
    place = page.evaluate("scrollY")
    with redrawn(page):
        approve.click()
    assert page.evaluate("scrollY") == place > 0
    page.get_by_label("Select the row").nth(6).check()
    bar, toast = (page.locator(part).bounding_box() for part in (".bulk", ".toast"))
    assert toast["y"] + toast["height"] < bar["y"]

    page = visit("/lab/facets/")
    page.set_viewport_size(PHONE)
    filters, rows = (
        page.get_by_label(name).bounding_box() for name in ("Narrow by facet", "Entities")
    )
    assert filters["y"] < rows["y"]


def test_a_question_sent_while_another_is_answered_gets_its_own_answer(visit):
    write_rule(actor=OWNER, condition="a meeting has no agenda", action="decline it")
    page, held = visit("/lab/consult/"), []
    page.route("**/consult/", lambda route: held.append(route), times=1)
    for question in ("the oven is cold", "a meeting has no agenda"):
        page.locator("main textarea").fill(question)
        page.keyboard.press("Control+Enter")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("main form.stack")).to_contain_text("decline it")


def test_the_undo_key_works_straight_after_a_thought_is_saved_by_keys(visit):
    page = visit("/lab/thoughts/")
    page.get_by_label("Add a thought").fill("A passing remark.")
    press(page, ["Control+Enter", "u"])
    expect(page.locator(".toast.success p")).to_have_text("Undone: Thought saved.")
    assert not Thought.objects.believed().exists()
