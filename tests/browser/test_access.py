"""Every page, in both themes and at phone width."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, faults
from tests.lab.crawling import crawl, name_of
from tests.lab.minds import furnish

pytestmark = pytest.mark.browser

LONG_WORD = "unbroken" * 8


def test_no_page_has_a_serious_fault(visit, lab, live_server):
    page = visit("/lab/")
    found = {"the welcome": faults(page)}
    furnish(LONG_WORD)
    whole = [url for url, markup in crawl(lab).items() if "html" in dict(markup.elements)]
    for url in {name_of(url): url for url in reversed(whole)}.values():
        page.goto(live_server.url + url)
        found[url] = faults(page)
    page.goto(live_server.url + "/lab/review/")
    page.keyboard.press("e")
    expect(page.get_by_role("dialog")).to_be_visible()
    found["the editor"] = faults(page)
    report = "\n".join(f"{url}: {fault}" for url in found for fault in found[url])
    assert not report, report


def test_on_a_phone_the_sidebar_opens_from_a_button(visit):
    page = visit("/lab/")
    page.set_viewport_size(PHONE)
    expect(page.get_by_role("navigation", name="Main")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Mode").select_option("values")
    expect(page.locator("#toasts")).to_contain_text("Mode: Values.")
