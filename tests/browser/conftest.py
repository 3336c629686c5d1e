"""Real Chromium on a live server. Any console error or outside request fails the test."""

import shutil
from urllib.parse import urlsplit

import pytest
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests.site.conftest import external, migrated_template  # noqa: F401

PATIENCE = 120_000
"""Milliseconds. It only keeps a broken test from hanging."""


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def complaints():
    """A test that provokes an error on purpose takes it out of this list."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def browser(chromium, complaints):
    def watch(request):
        if urlsplit(request.url).hostname not in ("localhost", "127.0.0.1"):
            complaints.append(request.url)

    with chromium.new_context(viewport={"width": 1280, "height": 860}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("console", lambda note: note.type == "error" and complaints.append(note.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("request", watch)
        yield context


@pytest.fixture
def visit(transactional_db, live_server, browser, lab, settings):
    """Open an address in a new tab, signed in."""
    session = lab.cookies[settings.SESSION_COOKIE_NAME]
    browser.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])

    def open_tab(address):
        page = browser.new_page()
        page.goto(live_server.url + address)
        return page

    yield open_tab
    # The flush between tests skips the job queue, whose tables Django does not manage.
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM procrastinate_jobs")
