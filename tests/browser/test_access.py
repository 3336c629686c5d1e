"""Every page, in both themes and at phone width."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.lab.crawling import crawl, name_of
from tests.lab.minds import furnish

pytestmark = pytest.mark.browser

DESK, PHONE = {"width": 1280, "height": 860}, {"width": 360, "height": 740}
LONG_WORD = "unbroken" * 8


def serious(page, *rules):
    options = {"resultTypes": ["violations"], **({"runOnly": list(rules)} if rules else {})}
    return [
        f"{violation['id']}: {violation['nodes'][0]['html']}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def faults(page):
    page.set_viewport_size(DESK)
    page.emulate_media(color_scheme="light")
    found = serious(page)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    found += serious(page, "color-contrast", "scrollable-region-focusable")
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        found.append("it scrolls sideways on a phone")
    return found


def test_no_page_has_a_serious_fault(visit, lab, live_server):
    page = visit("/lab/")
    found = {"the welcome": faults(page)}
    furnish(LONG_WORD)
    whole = [url for url, markup in crawl(lab).items() if markup.elements[0][0] == "html"]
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
