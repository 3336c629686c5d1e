"""What a person does on a page, each waiting until the page has answered."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from cognition.models import Heuristic


@contextmanager
def redrawn(page):
    """Waits for the page to be drawn again, in place or by loading another."""
    page.locator("main").evaluate("main => main.dataset.earlier = ''")
    yield
    page.wait_for_selector("main:not([data-earlier])")
    page.wait_for_load_state()


def click(page, name, within=None):
    with redrawn(page):
        (within or page).get_by_role("button", name=name, exact=True).click()


def press(page, keys):
    for key in keys:
        with redrawn(page):
            page.keyboard.press(key)


def follow(page, name):
    with redrawn(page):
        page.get_by_role("link", name=name).first.click()


def switch_mode(page, mode):
    with redrawn(page):
        page.locator("#current-mode").select_option(mode)


def row(page, words):
    return page.get_by_role("row").filter(has_text=words)


def toast(page):
    return page.locator("#toasts")


def says(page, words):
    expect(page.locator("#toasts, .messagelist")).to_contain_text(words)


def reviews():
    current = Heuristic.objects.exclude(retired_as__in=("superseded", "withdrawn"))
    return dict(current.values_list("action", "review"))


def expect_refusals(complaints):
    """The browser and htmx log each 4xx as an error."""
    complaints[:] = [each for each in complaints if not re.search("(status of|Code) 4", each)]
