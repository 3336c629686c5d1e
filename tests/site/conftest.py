import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.site.minds import Mind


@pytest.fixture
def unborn(tmp_path):
    """A mind that does not exist yet, and will have a cluster of its own."""
    mind = Mind(tmp_path / "it's 100% my mind")
    yield mind
    mind.cluster.stop()


@pytest.fixture(scope="session")
def home_template(tmp_path_factory):
    mind = Mind(tmp_path_factory.mktemp("home"))
    try:
        mind.run("token", "--list")
    finally:
        mind.cluster.stop()
    return mind.home


@pytest.fixture
def private(unborn, home_template):
    """An empty mind whose own cluster is stopped. Unlike shutil, cp keeps the files' owner."""
    subprocess.run(["cp", "-a", home_template, unborn.home], check=True)
    return unborn


@contextmanager
def new_database(template="template0"):
    server = urlsplit(os.environ["DATABASE_URL"])
    name = f"test_{uuid4().hex}"
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def unmigrated(tmp_path):
    with new_database() as url:
        yield Mind(tmp_path / "home", url)


@pytest.fixture(scope="session")
def migrated_template(tmp_path_factory):
    with new_database() as url:
        Mind(tmp_path_factory.mktemp("home"), url).run("token", "--list")
        yield urlsplit(url).path[1:]


@pytest.fixture
def external(tmp_path, migrated_template):
    """An empty mind behind DATABASE_URL."""
    with new_database(migrated_template) as url:
        yield Mind(tmp_path / "home", url)
