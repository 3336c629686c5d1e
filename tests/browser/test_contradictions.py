import pytest
from playwright.sync_api import expect

from cognition.models import Heuristic
from tests.browser.acts import click, says
from tests.minds import contradiction, rule

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("scripted_models")]


def test_one_is_opened_by_hand_and_then_settled_with_others(visit):
    job = "a client asks what a job will cost"
    hourly, daily, capped, fixed = (
        rule(action, job)
        for action in ("bill by the hour", "give a day rate", "name a cap", "quote a fixed price")
    )
    contradiction(daily, fixed), contradiction(capped, fixed)
    page = visit(f"/lab/rules/{fixed.pk}/")

    page.get_by_role("link", name="It disagrees with").click()
    page.get_by_role("searchbox", name="Search").fill("hour")
    expect(page.get_by_role("button", name="These disagree")).to_have_count(1)
    page.get_by_role("button", name="These disagree").click()
    expect(page.get_by_text("Opened by you")).to_be_visible()

    page.get_by_role("link", name="Contradictions").click()
    page.get_by_role("link", name="Settle all 3 together").click()
    page.get_by_role("checkbox", name=capped.action).uncheck()
    page.get_by_role("button", name="Keep it and reject them").click()

    expect(page.locator("#toasts")).to_contain_text("2 contradictions settled.")
    assert set(Heuristic.objects.filter(active=False)) == {hourly, daily}
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Settle all 3 together")).to_be_visible()


def test_undoing_on_the_page_that_it_takes_away_leads_to_the_list(visit):
    first, _second = rule("bill by the hour"), rule("quote a fixed price")
    page = visit(f"/lab/contradictions/new/?a={first.pk}")
    click(page, "These disagree")
    click(page, "Undo")
    says(page, "Undone: Contradiction opened.")
    assert page.url.endswith("/lab/contradictions/")
