import re

import pytest
from playwright.sync_api import expect

from cognition.models import Contradiction, Thought
from tests.browser.acts import reviews
from tests.minds import contradiction, rule, thought

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]


def test_a_batch_is_reviewed_by_keyboard_alone(visit):
    for action in ("stay", "leave", "ask", "wait"):
        rule(action)
    page = visit("/lab/review/")
    shown = ["leave", "ask", "leave", "stay", "leave", "ask", "wait", "ask", "wait"]
    for key, next_up in zip("aruuarsus", shown, strict=True):
        page.keyboard.press(key)
        expect(page.locator("#proposal dd").last).to_have_text(next_up)

    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    expect(page.get_by_role("textbox", name="If")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    page.keyboard.type(" a day")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="That is all for today")).to_be_visible()
    assert reviews() == {
        "stay": "approved",
        "leave": "rejected",
        "ask": "pending",
        "wait a day": "approved",
    }


def test_rows_are_walked_selected_and_decided_by_keys(visit):
    for action in ("stay", "leave", "ask"):
        rule(action)
    page = visit("/lab/review/waiting/")
    page.keyboard.type("ja")
    expect(page.locator("[data-row]:focus")).to_contain_text("leave")
    page.keyboard.type("xjxr")
    expect(page.locator("#toasts")).to_contain_text("2 rules rejected.")
    assert reviews() == {"stay": "approved", "leave": "rejected", "ask": "rejected"}


def test_a_rule_is_found_and_edited_in_its_row(visit):
    rule("decline it")
    rule("water them", "the tomatoes droop")
    page = visit("/lab/rules/")
    page.get_by_label("Type").select_option("rule")
    page.wait_for_url("**/rules/?type=rule")
    expect(page.get_by_role("option", name="Rule", exact=True)).to_have_attribute("selected", "")
    page.keyboard.press("Escape")
    page.keyboard.type("/agenda")
    expect(page.locator("[data-row]")).to_have_count(1)
    expect(page).to_have_url(re.compile(r"\?q=agenda&type=rule$"))
    entries = page.evaluate("history.length")

    page.get_by_role("button", name="Edit").click()
    page.get_by_role("button", name="Save and approve").click()
    expect(page.get_by_role("dialog")).to_contain_text("leave the rule as it is")
    page.get_by_role("textbox", name="Then").fill("ask for one")
    page.get_by_role("button", name="Save and approve").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#toasts")).to_contain_text("version 2")
    assert page.evaluate("history.length") == entries
    page.get_by_role("link", name="ask for one").click()
    expect(page.locator("ins")).to_have_text("ask for one")


def test_a_contradiction_is_settled_and_the_settlement_undone(visit):
    contradiction(rule("decline it"), rule("accept it"))
    page = visit("/lab/contradictions/")
    page.get_by_role("button", name="Keep B").click()
    expect(page.get_by_role("heading", name="No two rules disagree")).to_be_visible()
    assert reviews() == {"decline it": "rejected", "accept it": "approved"}
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Replace both").click()
    page.get_by_role("textbox", name="Then").fill("ask for an agenda")
    page.get_by_role("button", name="Replace both").click()
    expect(page.locator("#toasts")).to_contain_text("replaced by a new rule")
    assert Contradiction.objects.get(resolution="replace")


def test_a_half_typed_thought_outlives_a_decision_and_clears_once_saved(visit):
    rule()
    page = visit("/lab/review/")
    box = page.get_by_label("Add a thought")
    page.keyboard.type("tRead after dark")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#toasts")).to_contain_text("approved")
    expect(box).to_have_value("Read after dark")
    box.press("Control+Enter")
    expect(page.locator("#toasts")).to_contain_text("Thought saved")
    expect(box).to_have_value("")
    assert Thought.objects.latest("id").content == "Read after dark"


def test_selecting_words_in_a_passage_makes_them_the_quote(visit):
    page = visit(f"/lab/thoughts/{thought('Umbrellas belong in the bag.').pk}/")
    page.locator("[data-quotable]").dblclick(position={"x": 10, "y": 10})
    expect(page.get_by_label("Quote")).to_have_value("Umbrellas")


def test_a_second_tab_is_told_what_the_first_did(visit, complaints):
    rule()
    first, second = visit("/lab/rules/"), visit("/lab/rules/")
    first.get_by_role("button", name="Reject").click()
    expect(first.locator("#toasts")).to_contain_text("rejected")
    second.get_by_role("button", name="Approve").click()
    expect(second.locator("#toasts")).to_contain_text("perhaps in another tab")
    assert reviews() == {"decline it": "rejected"}
    complaints[:] = [each for each in complaints if "409" not in each]


def test_a_refusal_an_outage_and_an_expired_sign_in_are_all_visible(visit, browser, complaints):
    rule()
    page = visit("/lab/review/")
    page.get_by_label("Add a thought").fill(" ")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#new-thought + .errorlist")).to_have_text("The text is empty.")

    browser.set_offline(True)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#toasts")).to_contain_text("The lab is not answering")
    browser.set_offline(False)
    complaints.clear()

    browser.clear_cookies()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert reviews() == {"decline it": "pending"}
