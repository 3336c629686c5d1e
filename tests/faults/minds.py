"""A small mind with duplicates and contradictions, and the ways to disturb it."""

import json
import os
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.site.minds import Mind, eventually, read_until_address

DEPTH = int(os.environ.get("FAULTS_DEPTH", "1"))
"""Multiplies the number of generated requests."""
HALTING = Path(__file__).with_name("halting.py")
WRITE = r"^\s*(INSERT|UPDATE|DELETE)"
ACT = "pg_advisory_xact_lock"

NOTES = (
    "If a meeting has no agenda, I decline it.",
    "Never deploy on Friday.",
    "If I am angry, I wait a day before I reply.",
    "If a meeting has no agenda, I always accept it.",
    "Si estoy enfadado, espero un día antes de responder.",
    "Always deploy on Friday.",
    "When a meeting comes without an agenda, I decline it.",
    "If Redis runs out of memory, I restart the cache.",
)

PORTRAIT = {
    "thoughts": "SELECT content FROM cognition_thought WHERE NOT gone AND NOT erased",
    "rules": """SELECT condition, action, confidence, utility, held, recalled
        FROM cognition_heuristic WHERE active""",
    "quotes": """SELECT h.action, quote FROM cognition_evidence
        JOIN cognition_heuristic h ON h.id = heuristic_id WHERE status = 'present' """,
    "contradictions": """SELECT least(a.action, b.action), greatest(a.action, b.action), kind
        FROM cognition_contradiction
        JOIN cognition_heuristic a ON a.id = a_id JOIN cognition_heuristic b ON b.id = b_id
        WHERE open""",
    "vectors": """SELECT encoder, count(*) FROM (SELECT encoder FROM cognition_rulevector
        UNION ALL SELECT encoder FROM cognition_thoughtvector) every GROUP BY 1""",
    "unclassified": """SELECT n.name FROM taxonomy_node n JOIN cognition_heuristic h
        ON n.id = lineage_id WHERE h.active AND classified_at IS NULL""",
}


class ScriptedMind(Mind):
    script = Path(__file__).with_name("scripted_mind.py")


def write_notes(folder, notes=NOTES):
    folder.mkdir(exist_ok=True)
    for number, note in enumerate(notes):
        (folder / f"{number:04}.md").write_text(note)
    return folder


@contextmanager
def copy_of(template, home):
    """Unlike shutil, cp keeps the files' owner."""
    subprocess.run(["cp", "-a", template.home, home], check=True)
    mind = ScriptedMind(home)
    mind.token = template.token
    try:
        mind.cluster.start()
        yield mind
    finally:
        mind.cluster.stop()


def portrait(mind):
    """What a mind holds, once `doctor` has found it whole and with nothing left to read."""
    checkup = mind.attempt("doctor").stdout
    assert "All hold" in checkup, checkup
    assert "still to read: 0." in checkup, checkup
    return {part: sorted(mind.sql(query)) for part, query in PORTRAIT.items()}


def halting(mind, *arguments, before="", within="handle", number=1):
    """Run a command up to the `number`th statement like `before` in the function `within`."""
    moment = json.dumps({"before": before, "within": within, "number": number})
    return mind.running(*arguments, script=HALTING, HALT=moment)


def has_halted(process):
    """False when it ended without reaching its moment."""
    changes = os.WSTOPPED | os.WEXITED | os.WNOWAIT | os.WNOHANG
    return eventually(lambda: os.waitid(os.P_PID, process.pid, changes)).si_code == os.CLD_STOPPED


def finish(process):
    """Let it go on to its end. Gives its status and what it printed."""
    process.send_signal(signal.SIGCONT)
    printed, _ = process.communicate(timeout=600)
    assert "Traceback" not in printed, printed
    return process.returncode, printed


def cut_the_power(mind):
    """Kill every process of this mind's server at once, as a power cut would."""
    server = mind.server_pid()
    others = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
    backends = [pid for (pid,) in mind.sql(others)]
    for pid in (server, *backends):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    eventually(lambda: not mind.cluster.answers())


def waiting_for_locks(mind):
    [(waiting,)] = mind.sql("SELECT count(*) FROM pg_locks WHERE NOT granted")
    return waiting


def jobs_left(mind):
    return mind.sql("SELECT status FROM procrastinate_jobs WHERE task_name NOT LIKE '%sweep%'")


@contextmanager
def visiting(mind, server):
    """The owner's client of a starting server. `printed` gathers what the server prints."""
    _, address = read_until_address(server)
    printed = []
    threading.Thread(target=printed.extend, args=[server.stdout], daemon=True).start()
    with httpx.Client(
        base_url=httpx.URL(address).join("/"), trust_env=False, timeout=600
    ) as client:
        client.headers["Authorization"] = f"Bearer {mind.token}"
        client.printed = printed
        yield client


@contextmanager
def serving(mind):
    with mind.running("serve", "--port=0") as server, visiting(mind, server) as client:
        yield client


def sign_in(mind, client):
    client.get(httpx.URL(mind.run("link")).raw_path.decode(), follow_redirects=True)
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]


def upload(client, notes):
    """Upload notes in the lab and confirm their import."""
    files = [("notes", (f"{number:04}.md", note.encode())) for number, note in enumerate(notes)]
    preview = client.post("/lab/import/", files=files).headers["Location"]
    assert client.post(preview).status_code == 302
