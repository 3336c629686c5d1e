import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.minds import read_until_address

pytestmark = pytest.mark.browser


def test_the_api_page_works_under_the_content_security_policy(external):
    complaints, visited = [], []
    with external.running("serve", "--port=0") as server, sync_playwright() as playwright:
        site = read_until_address(server)[1]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("console", lambda note: note.type == "error" and complaints.append(note.text))
        page.on("request", lambda request: visited.append(request.url))
        page.goto(site + "/lab/" + external.run("link").split("/lab/")[1])
        page.goto(f"{site}/docs")
        operation = page.locator(".opblock-post", has=page.locator('[data-path="/mode/set"]'))
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        operation.locator("textarea").fill('{"mode": "values"}')
        operation.get_by_role("button", name="Execute").click()
        answer = operation.locator(".live-responses-table")
        expect(answer).to_contain_text('"name": "values"', timeout=60_000)
    assert complaints == []
    assert [url for url in visited if not url.startswith((site, "data:"))] == []
