"""Walks the URL configuration, so that a new page or endpoint is covered the day it is added."""

import re
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.urls import URLResolver, get_resolver, resolve, reverse
from hypothesis import find, settings
from hypothesis import strategies as st

from mindsite.access.tokens import issue_token
from mindsite.models import Token

pytestmark = pytest.mark.django_db

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
PUBLIC = {"sign-in", "sign-in-link"}


def routes(patterns, prefix=""):
    for pattern in patterns:
        regex = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, regex)
        else:
            yield regex


def sample_path(regex):
    plain = re.sub(r"\(\?P<\w+>[^()]*\)", "1", regex)
    plain = re.sub(r"\\Z|[\\$?]", "", plain)
    if not re.fullmatch(regex, plain):
        matching = st.from_regex(regex, fullmatch=True, alphabet=st.characters(max_codepoint=126))
        plain = find(matching, str.isprintable, settings=settings.get_profile("seeded"))
    return f"/{plain}"


@pytest.fixture(scope="module")
def paths():
    found = {sample_path(regex) for regex in routes(get_resolver().url_patterns)}
    assert {"/", "/lab/", "/admin/", "/openapi.json"} <= found
    return sorted(path for path in found if resolve(path).url_name not in PUBLIC)


def turned_away(response):
    leads_to = urlsplit(response.get("Location", "")).path
    return response.status_code == 401 or leads_to in (reverse("sign-in"), "/admin/login/")


def test_every_url_needs_sign_in(client, paths):
    open_to_all = [
        (method, path)
        for path in paths
        for method in METHODS
        if not turned_away(client.generic(method, path))
    ]
    assert open_to_all == []


def test_the_admin_passes_its_own_checks():
    assert admin.site.is_registered(Token)
    assert admin.site.check(None) == []


def test_an_agent_reaches_only_what_names_agents(client, owner, paths):
    headers = {"Authorization": f"Bearer {issue_token(user=owner, scope='agent')}"}
    for path in set(paths) - {reverse("openapi")}:
        allowed = getattr(getattr(resolve(path).func, "cls", None), "agent_methods", ())
        for method in set(METHODS) - set(allowed):
            response = client.generic(method, path, headers=headers)
            assert response.status_code == 403 or turned_away(response), (method, path)
