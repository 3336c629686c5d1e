"""An upload that nobody confirmed may hold private notes, so it does not outlast the lab."""

import os
import subprocess
import sys
from uuid import uuid4

from cognition.notes.staging import CONFIRMED, RESULT


def staged(mind, *marks, name=None):
    folder = mind.home / "uploads" / (name or str(uuid4()))
    folder.mkdir(parents=True)
    for file in ("request", *marks):
        (folder / file).touch()
    return folder


def test_the_labs_worker_deletes_them_however_the_lab_ends(external):
    folders = [staged(external), staged(external, CONFIRMED), staged(external, CONFIRMED, RESULT)]
    command = [sys.executable, external.script, "worker", "--attached"]
    subprocess.run(command, env=external.environment, input=b"", check=True, timeout=600)
    assert [folder.exists() for folder in folders] == [False, True, True]


def test_stop_deletes_them(unborn):
    folders = [staged(unborn), staged(unborn, CONFIRMED), staged(unborn, name="my-own-a-b-c")]
    unborn.run("stop")
    assert [folder.exists() for folder in folders] == [False, True, True]


def test_any_use_of_the_mind_deletes_those_that_have_expired(external):
    old, new = staged(external), staged(external)
    os.utime(old, (0, 0))
    external.run("token", "--list")
    assert (old.exists(), new.exists()) == (False, True)
