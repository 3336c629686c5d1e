"""Keeps the tests away from the user's mind. It loads before Django reads its settings."""

import os
from contextlib import ExitStack

import pytest
from django.utils.module_loading import autodiscover_modules

from mindsite.cluster.throwaway import throwaway_home

CLUSTER = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    os.environ["MIND_TIME_ZONE"] = "UTC"
    for name in ("MIND_URL", "MIND_OLLAMA_MODEL", "MIND_OLLAMA_URL", "MIND_OLLAMA_TIMEOUT"):
        os.environ.pop(name, None)
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    early_config.stash[CLUSTER] = stack.enter_context(throwaway_home())
    return (yield)


def pytest_sessionstart(session):
    # Parallel workers inherit its address, and each makes a database of its own there.
    if cluster := session.config.stash[CLUSTER]:
        cluster.start()
    # Tests that are parametrised by the admin's registry need it filled at collection.
    autodiscover_modules("admin")
