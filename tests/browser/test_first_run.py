import pytest
from playwright.sync_api import expect

from tests.site.minds import read_until_address

pytestmark = pytest.mark.browser


def test_the_examples_go_through_the_worker_and_come_up_for_review(external, browser):
    with external.running("lab", "--port=0", "--no-browser") as lab:
        page = browser.new_page()
        page.goto(read_until_address(lab)[1])
        page.get_by_role("button", name="Load the examples").click()
        page.get_by_role("link", name="Review today’s").click()
        expect(page.locator("mark").first).to_be_visible()

        page.get_by_role("link", name="Runs").click()
        expect(page.get_by_role("row", name="Inference")).to_contain_text("Done")
        page.get_by_role("link", name="Contradictions").click()
        expect(page.get_by_role("article").filter(has_text="never give it").first).to_contain_text(
            "You may have changed your mind"
        )
        page.close()
