"""Builds the files in `release/` with the released code: `python -m tests.upgrades.build`.

It needs the repository's history, and prepares that release's models in MIND_CACHE.
"""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from mindsite.cluster.programs import installed_programs
from tests.site.minds import MANAGE, Mind, read_until_address

COMMIT = "86b59a2"
RELEASE = Path(__file__).with_name("release")
NOTES, DUMP, BACKUP, RECORD = (
    RELEASE / name for name in ("notes", "mind.dump", "mind.backup", "record.json")
)
DELETED_NOTE = "If a parcel is late, ring the courier before noon."
PASSWORD = "a password for this test"
ACCOUNTS = f"""
from django.contrib.auth.models import User
owner = User.objects.get(username="owner")
owner.set_password({PASSWORD!r})
owner.save()
User.objects.create_user("helper")
"""


class Owner:
    def __init__(self, client):
        self.client = client

    def get(self, path):
        return self.client.get(path).raise_for_status().json()

    def post(self, path, **body):
        answer = self.client.post(path, json=body)
        assert answer.is_success, answer.text
        return answer

    def rule(self, words):
        rules = self.get("/heuristics?mode=all")["results"]
        [found] = [rule["id"] for rule in rules if words in f"{rule['condition']} {rule['action']}"]
        return found

    def review(self, words, verdict, **more):
        return self.post("/feedback", heuristic_id=self.rule(words), verdict=verdict, **more)

    def settle(self, words, resolution, **more):
        pairs = self.get("/contradictions?mode=all")["results"]
        [found] = [pair["id"] for pair in pairs if words in pair["a"]["condition"]]
        self.post(f"/contradictions/{found}/resolve", resolution=resolution, **more)


def decide(owner, agent):
    for words in ("enfadada", "agenda", "parcel"):
        owner.review(words, "approve")
    owner.review("build is red", "reject")
    owner.review("cien euros", "modify", changes={"action": "espero un mes antes de decidir"})
    owner.post("/undo", act=owner.review("oven", "reject").headers["Mind-Act"])
    owner.post("/heuristics", condition="a knife is blunt", action="sharpen it before cooking")

    owner.settle("dough", "keep_b")
    owner.settle("book", "exception")
    owner.settle("credit", "scoped", a_scope="bakery", b_scope="shop")
    owner.settle("Friday", "replace", rule={"condition": "a fix is urgent", "action": "ship it"})

    angry = owner.rule("enfadada")
    owner.post("/outcomes", heuristic_id=angry, followed=True, result="good", note="Salió bien")
    owner.post("/track")
    owner.post("/concepts", name="single point of failure", aliases=["bus factor"])
    facets = {"BELONGS_TO": ["bakery"], "INSTANCE_OF": ["single point of failure"]}
    owner.post("/entities", kind="problem", name="Only Ana can run the payroll", facets=facets)
    agent.post("/thought", content="If a test is flaky, quarantine it.")
    agent.post("/outcomes", heuristic_id=angry, followed=False, result="bad")


def live(mind, notes):
    deleted = notes / "shop" / "2025-02-03.md"
    deleted.write_text(DELETED_NOTE)
    mind.run("ingest", notes)
    mind.run("infer")
    first = mind.run("token", "--name=scripts")
    mind.run("shell", "-c", ACCOUNTS)
    tokens = {
        "owner": first,
        "agent": mind.run("token", "--scope=agent"),
        "helper": mind.run("token", "--user=helper"),
        "revoked": mind.run("token"),
    }
    mind.run("token", "--revoke=4")
    with mind.running("serve", "--port=0") as server:
        site = read_until_address(server)[1]
        owner, agent = (Owner(calling(site, tokens[name])) for name in ("owner", "agent"))
        decide(owner, agent)
        deleted.unlink()
        mind.run("forget", "--containing=Zoltan", "--yes")
        mind.run("forget", "--source", notes / "diario" / "2025-03-02.md", "--yes")
        mind.run("infer")
        owner.post("/mode/set", mode="analysis")
        export = owner.get("/export")
        paths = [
            *("/heuristics?mode=all", "/contradictions?mode=all", "/mode/current", "/outcomes"),
            *("/entities?kind=problem", "/concepts", "/projects"),
            *(f"/contradictions/{pair['id']}" for pair in export["contradictions"]),
        ]
        return {
            "tokens": tokens,
            "export": export,
            "answers": {path: owner.get(path) for path in paths},
            "agent's rules": agent.get("/heuristics?mode=all"),
        }


def calling(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=site, headers=headers, trust_env=False, timeout=600)


def build(folder):
    code = folder / "code"
    subprocess.run(["git", "clone", "-qn", MANAGE.parent, code], check=True)
    subprocess.run(["git", "checkout", "-q", COMMIT], cwd=code, check=True)
    mind = Mind(folder / "home")
    mind.script = code / "manage.py"
    mind.environment |= {"MIND_TIME_ZONE": "UTC", "PYTHONPATH": str(code)}
    try:
        record = live(mind, shutil.copytree(NOTES, folder / "notes"))
        mind.run("backup", BACKUP, "--replace")
        dump = [installed_programs() / "pg_dump", "--format=custom", "--file", DUMP, mind.url]
        subprocess.run(dump, check=True)
    finally:
        mind.cluster.stop()
    RECORD.write_text(json.dumps(record, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory(prefix="mind-") as temporary:
        build(Path(temporary))
