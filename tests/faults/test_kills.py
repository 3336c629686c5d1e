"""kill -9 at seeded moments. The mind that results is the one that nothing disturbed."""

import random
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import httpx
import pytest

from tests.faults.minds import (
    NOTES,
    WRITE,
    cut_the_power,
    finish,
    halting,
    has_halted,
    jobs_left,
    portrait,
    serving,
    sign_in,
    upload,
    visiting,
)
from tests.site.minds import eventually


@pytest.fixture
def chance():
    return random.Random(8)


def test_infer_killed_in_each_of_its_stages_resumes(unread, undisturbed, chance):
    for stage, writes in (("embed_thoughts", 4), ("infer", 20), ("infer", 40), ("_classify", 6)):
        moment = {"within": stage, "before": WRITE, "number": chance.randint(2, writes)}
        with halting(unread, "infer", **moment) as infer:
            assert has_halted(infer), moment
    unread.run("infer")
    assert portrait(unread) == undisturbed
    assert unread.sql("SELECT id FROM cognition_run WHERE status = 'running'") == []


def test_a_database_killed_under_a_command_is_one_sentence(empty, notes, undisturbed, chance):
    for command, writes in ((("ingest", notes), 8), (("infer",), 40)):
        with halting(empty, *command, before=WRITE, number=chance.randint(3, writes)) as process:
            assert has_halted(process)
            cut_the_power(empty)
            status, printed = finish(process)
        assert (status, printed.count("\n")) == (1, 1)
        assert "mind doctor" in printed
        empty.run(*command)
    assert portrait(empty) == undisturbed


def test_an_upload_outlives_its_worker_and_then_its_database(empty, undisturbed, chance):
    with serving(empty) as client:
        sign_in(empty, client)
        upload(client, NOTES)
    importing = {"within": "carry_out", "before": WRITE}

    with halting(empty, "worker", **importing, number=chance.randint(2, 6)) as worker:
        assert has_halted(worker)
    empty.sql("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 hour'")

    with halting(empty, "worker", **importing, number=chance.randint(2, 6)) as worker:
        assert has_halted(worker)
        # The server drops this one session, as it drops all when one of its processes dies.
        empty.sql("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'")
        worker.send_signal(signal.SIGCONT)
        eventually(lambda: jobs_left(empty) in ([], [("failed",)]))
    assert portrait(empty) == undisturbed


def test_a_worker_finishes_inference_after_a_power_cut(unread, undisturbed, chance):
    unread.run("shell", "-c", "from cognition.tasks import queue_inference; queue_inference()")
    moment = {"within": "infer", "before": WRITE, "number": chance.randint(5, 40)}
    with halting(unread, "worker", **moment) as worker:
        assert has_halted(worker)
        cut_the_power(unread)
        worker.send_signal(signal.SIGCONT)
        eventually(unread.cluster.answers)
        eventually(lambda: jobs_left(unread) in ([], [("failed",)]))
    assert portrait(unread) == undisturbed


def test_a_modification_whose_server_died_is_still_checked_for_contradictions(read):
    [(rule,)] = read.sql("SELECT id FROM cognition_heuristic WHERE condition LIKE '%Redis%'")
    changes = {"condition": "I am angry", "action": "I never wait before I reply"}
    with (
        ThreadPoolExecutor() as threads,
        halting(read, "serve", "--port=0", within="recall_waiting") as server,
        visiting(read, server) as client,
    ):
        feedback = {"heuristic_id": rule, "verdict": "modify", "changes": changes}
        answer = threads.submit(client.post, "/feedback", json=feedback)
        assert has_halted(server)
        server.kill()
        assert isinstance(answer.exception(), httpx.TransportError)
    read.run("infer")
    assert changes["action"] in chain(*portrait(read)["contradictions"])
