"""Whatever is typed into a form or an address, a page answers it or refuses it."""

import random
import re

import pytest
from django.db import transaction

from tests.faults.forms import every_submission
from tests.faults.minds import DEPTH
from tests.inference.ollama.scripted import scripted_ollama
from tests.lab.minds import furnish

GARBAGE = (
    *("", "\0", "'\"<%_\\:", "💥\u0301\u202e\n", "ñ" * 3000),
    *("-1", "²", "nan", "1e999", "9" * 30, "9" * 5000, "1:9:x"),
    *("0001-01-01", "9999-12-31", "//["),
)
VALUES_TRIED = min(DEPTH, len(GARBAGE))
UNLINKED = {"/lab/": ("page", "mode", "next", "q"), "/admin/": ("p", "o", "id")}
"""Parameters that a small mind's pages may read without offering them."""


@pytest.fixture
def visitor(lab, settings):
    furnish("words")
    with scripted_ollama() as server:
        settings.OLLAMA_URL = server.url
        yield lab


def spoiled(submission, names, chance):
    """The submission with garbage in its address, in all fields, and in one field at a time."""
    path, fields = submission.path, submission.fields
    unlinked = next(names for start, names in UNLINKED.items() if path.startswith(start))
    if re.search(r"/\d+/", path):
        yield re.sub(r"/\d+/", f"/{'9' * 30}/", path), fields
    for value in chance.sample(GARBAGE, VALUES_TRIED):
        yield path, fields | dict.fromkeys([*fields, *unlinked], value)
    for name in names:
        for value in chance.sample(GARBAGE, VALUES_TRIED):
            yield path, fields | {name: value}


def failure(client, method, path, fields):
    """Each request meets the same mind."""
    with transaction.atomic():
        response = getattr(client, method)(path, fields)
        transaction.set_rollback(True)
    return response.status_code >= 500 and repr(response.exc_info and response.exc_info[1])[:150]


def test_no_garbage_breaks_a_page(visitor):
    chance, failures = random.Random(8), {}
    submissions = list(every_submission(visitor))
    visitor.raise_request_exception = False
    for submission, names in submissions:
        if "sign-out" in submission.path or "logout" in submission.path:
            continue
        for path, fields in spoiled(submission, names, chance):
            if cause := failure(visitor, submission.method, path, fields):
                changed = {k: v[:20] for k, v in fields.items() if submission.fields.get(k) != v}
                failures.setdefault(f"{submission.view}: {cause}", changed)
    assert len({submission.view for submission, _ in submissions}) > 100
    assert not failures, "\n".join(f"{where} {sent}" for where, sent in failures.items())


@pytest.mark.parametrize(
    ("method", "path", "fields"),
    [
        ("post", "/admin/auth/user/", {"action": "delete_selected", "_selected_action": "x"}),
        ("get", "/admin/procrastinate/procrastinatejob/", {"status__exact": "x"}),
        ("post", "/lab/rules/decide/", {"decision": "approve", "rule": "9" * 5000}),
    ],
    ids=["selection", "filter", "digits"],
)
def test_a_value_that_no_query_could_take_is_refused(lab, method, path, fields):
    assert getattr(lab, method)(path, fields).status_code == 400
