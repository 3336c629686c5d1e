import pytest
from playwright.sync_api import expect

from cognition.review.authoring import write_rule
from tests.browser.checks import faults
from tests.minds import OWNER

pytestmark = pytest.mark.browser

MARKUP = "<b>regret</b> lasts"


def test_a_situation_in_spanish_finds_a_rule_in_english(visit):
    write_rule(
        actor=OWNER,
        condition="I am angry",
        action="I wait a day before replying to a message",
        rationale=MARKUP,
    )
    write_rule(actor=OWNER, condition="it is hot", action="I water the tomatoes at dawn")
    page = visit("/lab/consult/")
    page.locator("main textarea").fill("Estoy furiosa por un correo y quiero contestar ya")
    page.keyboard.press("Control+Enter")

    answer = page.locator("section", has=page.get_by_role("heading", name="Rules that apply"))
    expect(answer).to_contain_text(MARKUP)
    expect(answer).not_to_contain_text("tomatoes")
    assert faults(page) == []
    answer.get_by_role("link", name="I wait a day").click()
    expect(page.get_by_role("heading", name="Audit trail")).to_be_visible()
