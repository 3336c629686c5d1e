"""The built package, installed as a user installs it, under the oldest and the newest Python."""

import asyncio
import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from mindsite.cluster.programs import install_packages
from tests.site.minds import MANAGE, Mind
from tests.upgrades.build import NOTES

pytestmark = pytest.mark.installed

CHECKOUT = MANAGE.parent
NEWEST = "3.14"


def debians(folder):
    if not Path("/etc/debian_version").exists():
        pytest.skip("This is not Debian.")
    return "/usr/bin/python3"


def newest(folder):
    asyncio.run(install_packages([f"python {NEWEST}.*"], folder / "python", folder / "downloads"))
    return folder / "python" / "bin" / f"python{NEWEST}"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [built] = WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=["standard"])
    return built


@pytest.fixture(params=[debians, newest])
def mind(request, wheel, tmp_path, monkeypatch):
    """It has never run. Only the downloaded models and PostgreSQL's programs are there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run, folder = partial(subprocess.run, check=True), tmp_path / "venv"
    # Debian's Python comes without pip.
    run([request.param(tmp_path), "-m", "venv", "--without-pip", folder])
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install", "--quiet"]
    shutil.copy(CHECKOUT / "constraints.txt", tmp_path)
    run([*pip, "--no-compile", "--only-binary=:all:", "--constraint=constraints.txt", wheel])
    mind = Mind(tmp_path / "home")
    mind.python, mind.script = folder / "bin" / "python", folder / "bin" / "mind"
    yield mind
    mind.cluster.stop()
    shutil.rmtree(folder)


def test_notes_become_rules_that_are_reviewed_and_consulted(mind, tmp_path):
    mind.run("ingest", shutil.copytree(NOTES, tmp_path / "notes"))
    mind.run("infer")
    export = json.loads(mind.run("export"))
    assert {source["format"] for source in export["sources"]} == {"markdown", "csv"}
    rules = [rule for rule in export["heuristics"] if rule["condition"] and not rule["held"]]
    assert len(rules) >= 10

    found = []
    for rule in rules[:: len(rules) // 3][:3]:
        mind.run("feedback", str(rule["id"]), "approve")
        answer = json.loads(mind.run("consult", rule["condition"], "--json"))
        given = [one["heuristic"] for one in answer["applicable"]]
        found.append((rule["id"], "approved") in [(one["id"], one["review"]) for one in given])
    assert sum(found) >= 2
    assert "All hold" in mind.run("doctor")
