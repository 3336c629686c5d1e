"""An empty mind to measure in, so that a benchmark never touches the owner's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

import django
from django.db import connection
from django.test.utils import setup_databases, teardown_databases


def set_up_django() -> None:
    """Make models and services importable. Opens no database."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mindsite.settings")
    django.setup()


@contextmanager
def scratch_mind() -> Iterator[None]:
    """Point the ORM at a new, migrated database, and drop it afterwards."""
    set_up_django()
    # Django's default name would collide with a test run or a second benchmark.
    connection.settings_dict["TEST"]["NAME"] = f"benchmark_{uuid4().hex}"
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)
