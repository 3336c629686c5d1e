import pytest
from playwright.sync_api import expect

from cognition.models import Outcome, Reaffirmation
from tests.browser.acts import click, follow, press, redrawn, reviews, says
from tests.browser.checks import faults
from tests.mirror.diaries import busy_week, finding, lesson
from tests.search.scripted import scripted  # noqa: F401

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted", "judge")]


def section(page, heading):
    return page.locator(".week > section").filter(has=page.get_by_role("heading", name=heading))


def test_each_item_of_the_week_takes_one_action(visit):
    busy_week("today")
    page = visit("/lab/")
    assert faults(page) == []
    repeats = section(page, "It came up again")
    page.keyboard.press("j")
    press(page, "a")
    expect(repeats).to_have_count(0)
    press(page, "u")
    expect(repeats).to_contain_text("The second time since")
    click(page, "Confirm")
    assert not Outcome.objects.filter(status="pending").exists()
    click(page, "I changed my mind")
    assert (reviews()["give it today"], reviews()["refuse it today"]) == ("rejected", "approved")
    click(page, "It holds in shop too")
    expect(section(page, "From another project")).to_have_count(0)
    click(page, "It still holds")
    assert Reaffirmation.objects.count() == 1


def test_any_week_opens_by_its_date_or_by_keys(visit):
    lesson("2024-03-01", "say no")
    page = visit("/lab/")
    page.get_by_label("Week ending on").fill("2024-03-08")
    click(page, "Show")
    expect(page.get_by_text("A quiet week")).to_be_visible()
    press(page, "[")
    expect(page.get_by_role("heading", level=1)).to_have_text("24 Feb – 1 Mar 2024")
    expect(section(page, "Lessons of the week")).to_contain_text("say no")


def test_saving_a_thought_shows_its_rule_beside_the_undo(visit):
    lesson("2024-03-01", "ask for double, " * 10, approved=True)
    page = visit("/lab/rules/")
    page.get_by_label("Add a thought").fill("They want a rush job by Friday.")
    click(page, "Save the thought")
    says(page, "ask for double")
    says(page, "Thought saved")
    expect(page.locator(".bearing").get_by_label("Dismiss")).to_be_in_viewport()
    assert faults(page) == []


def test_a_point_opens_its_passage_and_a_figure_its_episodes(visit):
    rule = lesson("2015-03-01", "say no", approved=True)
    for year in range(2016, 2026):
        finding(rule, f"{year}-06-01", f"The job of {year}.", followed=year != 2020)
    page = visit("/lab/timeline/")
    assert faults(page) == []
    follow(page, "say no")
    assert faults(page) == []
    page = visit(f"/lab/rules/{rule.pk}/")
    with redrawn(page):
        page.locator("#timeline").get_by_role("link", name="Broken, 1 Jun 2020").click()
    expect(page.locator("[data-quotable]")).to_have_text("The job of 2020.")
    page = visit("/lab/fidelity/")
    expect(page.get_by_role("link", name="You did as the rule said")).to_contain_text("90%")
    follow(page, "It went well when you did not")
    expect(page.get_by_role("article")).to_contain_text("The job of 2020.")
    assert faults(page) == []
