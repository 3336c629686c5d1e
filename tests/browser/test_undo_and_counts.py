"""Undo works from every place and says what it took back; counts and selections follow."""

import pytest
from playwright.sync_api import expect

from cognition.models import Heuristic
from cognition.review.feedback import review_all
from cognition.rules.modes import set_mode
from tests.browser.acts import click, follow, press, redrawn, reviews, row, says, toast
from tests.lab.minds import a_note, noted, proposal
from tests.minds import OWNER, contradiction, rule
from tests.taxonomy.making import term

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]


def test_a_rows_decision_and_edit_are_undone_by_button_and_by_key(visit):
    rule("stay"), rule("leave")
    page = visit("/lab/review/waiting/")
    waiting = page.get_by_role("link", name="All waiting")
    click(page, "Reject", row(page, "stay"))
    expect(waiting).to_have_text("All waiting 1")
    click(page, "Undo", toast(page))
    says(page, "Undone: 1 rule rejected.")
    expect(waiting).to_have_text("All waiting 2")

    row(page, "leave").get_by_role("button", name="Edit").click()
    page.get_by_role("textbox", name="Then").fill("run")
    click(page, "Save and approve")
    assert reviews() == {"stay": "pending", "run": "approved"}
    press(page, "u")
    says(page, "Undone: Saved and approved as version 2.")
    assert reviews() == {"stay": "pending", "leave": "pending"}


def test_select_all_leaves_out_what_was_just_rejected_and_a_selection_outlives_a_row(visit):
    for action in ("stay", "leave", "ask", "wait"):
        rule(action)
    page = visit("/lab/rules/")
    row(page, "wait").get_by_role("checkbox").check()
    for action in ("stay", "leave"):
        click(page, "Reject", row(page, action))
    expect(row(page, "wait").get_by_role("checkbox")).to_be_checked()
    page.get_by_label("Select all").check()
    click(page, "Approve the selected")
    assert reviews() == {
        "stay": "rejected",
        "leave": "rejected",
        "ask": "approved",
        "wait": "approved",
    }
    expect(page.locator("main input:checked")).to_have_count(0)


def test_an_approved_row_keeps_its_place(visit):
    for action in ("stay", "leave", "ask"):
        rule(action)
    page = visit("/lab/rules/")
    actions = page.locator("td.then > a")
    before = actions.all_inner_texts()
    click(page, "Approve", row(page, before[-1]))
    assert actions.all_inner_texts() == before


def test_a_rules_trail_undoes_only_its_own_share_of_a_bulk_decision(visit):
    rules = [rule(action) for action in ("stay", "leave", "ask")]
    contradiction(*rules[:2])
    review_all(actor=OWNER, heuristic_ids=[each.pk for each in rules], decision="reject")
    for each, left in zip(rules[:2], (2, 1), strict=True):
        page = visit(f"/lab/rules/{each.pk}/")
        click(page, "Undo", page.locator("#trail li", has_text="Rejected"))
        says(page, f"Undone: Rejected · {each}")
        assert Heuristic.objects.filter(review="rejected").count() == left
    page = visit("/lab/review/")
    press(page, "u")
    says(page, "Undone: 1 rule rejected.")
    assert set(reviews().values()) == {"pending"}


def test_undo_walks_back_through_skips_and_decisions_alike(visit):
    for action in ("stay", "leave", "ask", "wait"):
        rule(action)
    page = visit("/lab/review/")
    press(page, "assuu")
    expect(page.locator("#proposal dd").last).to_have_text("leave")
    assert reviews()["stay"] == "approved"
    press(page, "u")
    assert reviews()["stay"] == "pending"


def test_by_note_a_cleared_box_stays_cleared_and_the_key_takes_the_selection(visit):
    note = a_note("diary")
    for text in ("one", "two", "three"):
        proposal(noted(text, note))
    page = visit(f"/lab/review/notes/{note.pk}/")
    box = row(page, "do two").get_by_role("checkbox")
    box.uncheck()
    press(page, "a")
    assert reviews() == {"do one": "approved", "do two": "pending", "do three": "approved"}
    expect(box).not_to_be_checked()
    click(page, "Reject", row(page, "do two"))
    expect(page.get_by_role("heading", name="This note is done")).to_be_visible()


def test_contradictions_that_the_mode_hides_are_counted_and_not_denied(visit):
    contradiction(rule("stay"), rule("leave"))
    set_mode(actor=OWNER, name="analysis")
    page = visit("/lab/contradictions/")
    expect(page.locator("main")).not_to_contain_text("No two rules disagree")
    follow(page, "Show them all")
    expect(page.get_by_role("link", name="Unsettled")).to_have_text("Unsettled 1")


def test_undoing_a_record_leaves_the_page_that_it_made(visit):
    term("delay")
    page = visit("/lab/facets/new/")
    page.get_by_label("Name").fill("Late flour")
    page.get_by_role("combobox", name="Concept").fill("delay")
    click(page, "Record")
    with redrawn(page):
        page.keyboard.press("u")
    says(page, "Undone: Recorded.")
    assert page.url.endswith("/lab/facets/")
