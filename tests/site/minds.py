"""Minds that are driven as a user drives them: through real processes."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from mindsite.cluster.server import Cluster

MANAGE = Path(__file__).parents[2] / "manage.py"


def eventually(condition):
    """The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Mind:
    python = sys.executable
    script = MANAGE

    def __init__(self, home, url=None):
        self.home = home
        self.cluster = Cluster(home)
        self.url = url or self.cluster.url
        self.environment = {**os.environ, "MIND_HOME": str(home), "DATABASE_URL": url or ""}

    def attempt(self, *arguments, **environment):
        return subprocess.run(
            [self.python, self.script, *arguments],
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def run(self, *arguments, **environment):
        finished = self.attempt(*arguments, **environment)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout.strip()

    def refusal(self, *arguments, **environment):
        """The one line with which a command fails."""
        finished = self.attempt(*arguments, **environment)
        assert finished.returncode == 1
        (line,) = finished.stderr.splitlines()
        return line

    @contextmanager
    def running(self, *arguments, script=None, **environment):
        with subprocess.Popen(
            [self.python, script or self.script, *arguments],
            env=self.environment | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def sql(self, statement, *values):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    def server_pid(self):
        return int(self.cluster.pid_file.read_text().split()[0])


def read_until_address(process):
    """What a server printed, and the address that ends it."""
    printed = ""
    for line in process.stdout:
        printed += line
        if "http://127.0.0.1:" in line:
            return printed, line.split()[-1]
    raise AssertionError(f"It ended without serving:\n{printed}")
