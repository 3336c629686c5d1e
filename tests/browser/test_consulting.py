import pytest
from playwright.sync_api import expect

from cognition.models import Episode
from cognition.notes.ingest import ingest
from cognition.review.authoring import write_rule
from tests.browser.checks import faults
from tests.consult.test_decisions import record
from tests.minds import OWNER, thought
from tests.search.scripted import scripted  # noqa: F401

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


def test_a_precedent_is_turned_down_and_one_key_makes_a_rule_of_the_next(visit, scripted):  # noqa: F811
    told = thought("Said yes to the rush job. Regretted it by Wednesday.")
    ending = {"ending": "Regretted it by Wednesday", "result": "bad", "quote": told.content}
    Episode.objects.create(thought=told, deed="Said yes to the rush job", **ending)
    thought(f"Rush hour, {MARKUP}.")
    page = visit("/lab/consult/")
    page.locator("main textarea").fill("Should I take this rush job?")
    page.keyboard.press("Control+Enter")

    precedents = page.locator("section", has=page.get_by_role("heading", name="You were here"))
    precedents.locator("li", has_text=MARKUP).get_by_role("button", name="Not relevant").click()
    expect(page.get_by_role("heading", name="Left out as not relevant")).to_be_visible()
    assert faults(page) == []
    page.locator("main textarea").press("Control+Enter")
    expect(page.locator("main form[autofocus]")).to_be_focused()
    page.keyboard.press("m")
    rules = page.locator("section", has=page.get_by_role("heading", name="Rules that apply"))
    expect(rules).to_contain_text("Said yes to the rush job")


def test_a_decision_answers_a_question_and_leads_to_its_successor(visit, scripted, tmp_path):  # noqa: F811
    (tmp_path / "0001-old.md").write_text(record(status="superseded by ADR-0002"))
    (tmp_path / "0002-new.md").write_text(record("Gifts", chosen="A `<b>gift</b>`"))
    ingest(actor=OWNER, paths=[tmp_path])
    page = visit("/lab/consult/")
    page.locator("main textarea").fill("A client wants a discount")
    page.get_by_label("Project").select_option(label="Shop")
    page.get_by_role("button", name="Ask").click()

    decided = page.locator("section", has=page.get_by_role("heading", name="Already decided"))
    expect(decided).to_contain_text("A <b>gift</b>")
    assert faults(page) == []
    decided.get_by_role("link", name="Discount policy").click()
    expect(page.get_by_role("heading", name="Discount policy")).to_be_visible()
    page.get_by_role("link", name="Gifts").click()
    expect(page.get_by_role("heading", name="Gifts")).to_be_visible()
