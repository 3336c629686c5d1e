import os
import signal
from importlib import import_module
from pathlib import Path

import pytest
from procrastinate.contrib.django import app
from psycopg.types.json import Jsonb

from mindsite.worker import MAX_INTERRUPTIONS
from tests.site.minds import MANAGE, eventually


class Jobs:
    def __init__(self, mind, folder):
        self.mind = mind
        self.folder = folder
        (folder / "starts").touch()

    def worker(self):
        script = Path(__file__).with_name("patient_worker.py")
        return self.mind.running("worker", script=script, PYTHONPATH=str(MANAGE.parent))

    def add(self, name, *, status="todo", attempts=0):
        self.mind.sql(
            "INSERT INTO procrastinate_jobs "
            "(queue_name, task_name, args, queueing_lock, status, attempts) "
            "VALUES ('default', 'wait', %s, %s, %s, %s)",
            *(Jsonb({"folder": str(self.folder), "name": name}), name, status, attempts),
        )

    def starts(self):
        return [line.split() for line in (self.folder / "starts").read_text().splitlines()]

    def left(self):
        return self.mind.sql("SELECT status FROM procrastinate_jobs WHERE task_name = 'wait'")

    def finish(self):
        (self.folder / "released").touch()
        eventually(lambda: not self.left())


@pytest.fixture
def jobs(external, tmp_path):
    return Jobs(external, tmp_path)


def test_a_worker_knows_every_job_that_a_page_can_queue(jobs):
    import_module("mindsite.urls")
    jobs.add("a")
    with jobs.worker():
        eventually(jobs.starts)
    assert set((jobs.folder / "known").read_text().split()) == {"wait", *app.tasks}


def test_several_workers_share_the_queue_and_run_each_job_once(jobs):
    for name in "abcdef":
        jobs.add(name)
    with jobs.worker(), jobs.worker():
        eventually(lambda: len({pid for _, pid in jobs.starts()}) == 2)
        jobs.finish()
    assert sorted(name for name, _ in jobs.starts()) == list("abcdef")


def test_the_job_of_a_killed_worker_is_taken_up_by_another(jobs):
    jobs.add("a")
    with jobs.worker():
        eventually(jobs.starts)
    jobs.mind.sql("UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1 minute'")
    with jobs.worker():
        jobs.finish()
    assert len(jobs.starts()) == 2


def test_a_stopped_worker_leaves_mid_job_and_gives_the_job_up(jobs):
    jobs.add("a")
    with jobs.worker() as worker:
        eventually(jobs.starts)
        worker.terminate()
        assert worker.wait(60) == 0
    held = jobs.mind.sql("SELECT worker_id FROM procrastinate_jobs WHERE task_name = 'wait'")
    assert held == [(None,)]


def test_a_stalled_job_gives_way_to_its_queued_twin_and_a_hopeless_one_fails(jobs):
    jobs.add("twin", status="doing")
    jobs.add("twin")
    jobs.mind.sql("UPDATE procrastinate_jobs SET scheduled_at = now() + interval '1 day'")
    jobs.add("hopeless", status="doing", attempts=MAX_INTERRUPTIONS)
    with jobs.worker():
        eventually(lambda: sorted(jobs.left()) == [("failed",), ("todo",)])
    assert not jobs.starts()


def test_a_worker_brings_back_a_killed_cluster_and_goes_on(private, tmp_path):
    jobs = Jobs(private, tmp_path)
    private.cluster.start()
    jobs.add("before")
    with jobs.worker():
        eventually(jobs.starts)
        killed = private.server_pid()
        os.kill(killed, signal.SIGKILL)
        eventually(lambda: private.cluster.answers() and private.server_pid() != killed)
        eventually(lambda: len(jobs.starts()) > 1)
        jobs.add("after")
        jobs.finish()
    assert {name for name, _ in jobs.starts()} == {"before", "after"}
