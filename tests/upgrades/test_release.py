"""A mind that the released code built, opened by this code. `build.py` tells what is in it."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from mindsite.cluster.programs import installed_programs
from tests.faults.minds import ScriptedMind
from tests.site.conftest import new_database
from tests.site.minds import read_until_address
from tests.upgrades.build import BACKUP, DUMP, NOTES, PASSWORD, RECORD, Owner, calling

THEN = json.loads(RECORD.read_text())
FORGOTTEN = ("Zoltan", "Quintanilla")


@contextmanager
def in_place(home):
    mind = ScriptedMind(home)
    try:
        mind.cluster.start()
        subprocess.run([installed_programs() / "pg_restore", "-d", mind.url, DUMP], check=True)
        yield mind
    finally:
        mind.cluster.stop()


@contextmanager
def from_its_backup(home):
    with new_database() as url:
        mind = ScriptedMind(home, url)
        mind.run("restore", BACKUP)
        yield mind


@pytest.fixture(scope="module", params=[in_place, from_its_backup])
def mind(request, tmp_path_factory):
    """`first` holds its answers from before any test changed it."""
    with (
        request.param(tmp_path_factory.mktemp("home")) as mind,
        mind.running("serve", "--port=0") as server,
    ):
        site = read_until_address(server)[1]
        mind.by = {name: Owner(calling(site, token)) for name, token in THEN["tokens"].items()}
        owner = mind.by["owner"]
        mind.first = {
            "export": owner.get("/export"),
            "answers": {path: owner.get(path) for path in THEN["answers"]},
            "agent's rules": mind.by["agent"].get("/heuristics?mode=all"),
        }
        yield mind
        for caller in mind.by.values():
            caller.client.close()


def cut_to(old, new):
    """`new` without the fields that were added after `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def decisions(export):
    rules = {r["id"]: (r["review"], r["retired_as"], r["erased"]) for r in export["heuristics"]}
    pairs = {pair["id"]: pair["resolution"] for pair in export["contradictions"]}
    return {
        **{("rule", pk): state for pk, state in rules.items() if state[0] != "pending"},
        **{("pair", pk): resolution for pk, resolution in pairs.items() if resolution},
        **{("outcome", o["id"]): o for o in export["outcomes"] if not o["thought_id"]},
    }


@pytest.mark.parametrize("part", ["export", "answers", "agent's rules"])
def test_it_says_all_that_it_said(mind, part):
    assert cut_to(THEN[part], mind.first[part]) == THEN[part]


def test_its_ways_in_are_as_they_were(mind):
    def status(name):
        return mind.by[name].client.get("/export").status_code

    assert [status(name) for name in ("owner", "agent", "revoked")] == [200, 403, 401]
    assert status("helper") == 403
    mind.run("grant", "helper")
    assert status("helper") == 200
    client = mind.by["revoked"].client
    client.get("/lab/sign-in/")
    form = {"username": "owner", "password": PASSWORD}
    form["csrfmiddlewaretoken"] = next(v for n, v in client.cookies.items() if "csrf" in n)
    assert client.post("/lab/sign-in/", data=form).status_code == 302
    pages = ["", "rules/", "review/", "contradictions/", "thoughts/", "drift/"]
    pages += [f"rules/{rule['id']}/" for rule in THEN["export"]["heuristics"]]
    for page in pages:
        assert client.get(f"/lab/{page}", follow_redirects=True).status_code == 200, page


def test_reading_its_notes_again_keeps_every_decision_and_revives_nothing(mind, tmp_path):
    owner = mind.by["owner"]
    before = owner.get("/export")
    mind.run("ingest", shutil.copytree(NOTES, tmp_path / "notes"))
    mind.run("infer")
    after = owner.get("/export")
    assert after["thoughts"] == before["thoughts"]
    assert decisions(after) == decisions(before)
    assert [word for word in FORGOTTEN if word in json.dumps(after)] == []
    assert "All hold" in mind.run("doctor")
    asked = {"situation": "Estoy enfadada y tengo que responder", "mode": "all"}
    found = owner.post("/consult", **asked).json()["applicable"]
    assert owner.rule("enfadada") in [one["heuristic"]["id"] for one in found]


def test_an_act_of_the_release_can_be_undone(mind):
    owner, export = mind.by["owner"], THEN["export"]
    [pair] = [pair for pair in export["contradictions"] if pair["resolution"] == "keep_b"]
    changes = [e for e in export["events"] if e["subject"].endswith("contradiction")]
    owner.post("/undo", act=[e["act"] for e in changes if e["subject_id"] == pair["id"]][-1])
    reopened = owner.get(f"/contradictions/{pair['id']}")
    assert reopened["a"]["active"]
    assert not reopened["resolution"]
