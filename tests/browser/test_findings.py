import pytest
from playwright.sync_api import expect

from cognition.models import Episode, Outcome
from cognition.track_record.tracking import track
from tests.browser.checks import faults
from tests.consult.minds import ANGER, rule
from tests.minds import OWNER, thought
from tests.recall.scripted import rule_judge  # noqa: F401
from tests.search.scripted import scripted  # noqa: F401

pytestmark = pytest.mark.browser


def test_a_finding_is_corrected_with_its_result(visit, scripted, rule_judge):  # noqa: F811
    rule(*ANGER)
    told = thought("I was angry at Sam and fired back a reply.")
    Episode.objects.create(thought=told, deed=told.content, quote=told.content)
    rule_judge.says("fired back", "keeps", "wait")
    track(actor=OWNER)
    page = visit("/lab/findings/")
    page.get_by_label("How it went").select_option("bad")
    assert faults(page) == []
    page.get_by_role("button", name="I broke it").click()
    expect(page.get_by_text("Nothing to confirm")).to_be_visible()
    assert list(Outcome.objects.values_list("followed", "result")) == [(False, "bad")]
