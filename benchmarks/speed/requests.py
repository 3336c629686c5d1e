"""Times every page, admin list and endpoint, through the whole of Django but for the socket."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median
from typing import Any
from urllib.parse import quote

from django.contrib import admin
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from benchmarks.speed.samples import Samples
from benchmarks.speed.timing import timed
from mindsite.access.credentials import OWNER, find_account
from mindsite.access.tokens import issue_token

REPEATS = 3


@dataclass(frozen=True)
class Timing:
    kind: str
    seconds: float
    queries: int | None = None


class Visitor:
    """The owner, with a session for the pages and a token for the API."""

    def __init__(self, samples: Samples) -> None:
        owner = find_account(username=OWNER)
        self.samples = samples
        self.browser = Client(SERVER_NAME="localhost")
        self.browser.force_login(owner)
        self.authorization = f"Bearer {issue_token(user=owner, scope='owner')}"
        self.program = Client(SERVER_NAME="localhost", HTTP_AUTHORIZATION=self.authorization)

    def time(self, template: str) -> Timing:
        """The median, after one call that warms the caches and counts the queries."""
        reset_queries()
        request = self.samples.fill(template)
        with CaptureQueriesContext(connection) as queries:
            self._succeed(request)
        count = len(queries)
        seconds = [self._succeed(self.samples.fill(template)) for _ in range(REPEATS)]
        return Timing(_kind(parse(request)[1]), median(seconds), count)

    def bare_gets(self, left_out: Iterable[str]) -> list[str]:
        """Found by walking the URLs, so that a new page is timed the day it is added."""
        paths = sorted({*_paths_without_ids(get_resolver().url_patterns)} - {*left_out})
        return [f"GET {path}" for path in paths if self.send(f"GET {path}").status_code == 200]

    def send(self, request: str) -> Any:
        method, path, body = parse(request)
        if method == "GET":
            client = self.program if _kind(path) == "endpoints" else self.browser
            return client.get(quote(path, safe="/?=&:"))
        if _kind(path) == "endpoints":
            return self.program.generic(method, path, json.dumps(body), "application/json")
        return self.browser.post(path, body)

    def _succeed(self, request: str) -> float:
        seconds, response = timed(lambda: self.send(request))
        if response.status_code >= 400 or b"errorlist" in response.getvalue():
            raise RuntimeError(f"{request} gave {response.status_code}: {response.content[:300]}")
        return seconds


def admin_forms() -> Iterator[tuple[str, str]]:
    """A name and a request for each admin's page of one row."""
    for model, options in admin.site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
        if row := options.get_queryset(None).order_by("pk").last():  # type: ignore[arg-type]
            yield f"GET {reverse(name, args=['ID'])}", f"GET {reverse(name, args=[row.pk])}"


def parse(request: str) -> tuple[str, str, dict[str, Any]]:
    """A line of `calls.toml` as method, path and body."""
    line, _, body = request.partition(" {")
    method, _, path = line.partition(" ")
    return method, path, json.loads("{" + (body or "}"))


def _kind(path: str) -> str:
    return {"lab": "pages", "admin": "admin pages"}.get(path.split("/")[1], "endpoints")


def _paths_without_ids(patterns: Iterable[Any], prefix: str = "/") -> Iterator[str]:
    for pattern in patterns:
        path = prefix + re.sub(r"^\^|(/\?)?\$$", "", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from _paths_without_ids(pattern.url_patterns, path)
        elif re.fullmatch(r"[\w/.-]+", path):
            yield path
