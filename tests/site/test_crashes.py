import os
import random
import signal
import threading
from contextlib import suppress
from itertools import count

import httpx
import pytest

from tests.site.minds import eventually, read_until_address


class Writer(threading.Thread):
    """Posts thoughts without pause, and remembers those that were acknowledged."""

    def __init__(self, token):
        super().__init__(daemon=True)
        self.client = httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False)
        self.site = None
        self.acknowledged = []
        self.statuses = set()
        self.done = threading.Event()

    def run(self):
        for number in count():
            if self.done.wait(0.001):
                return
            content = f"Entry number {number}."
            with suppress(httpx.TransportError):
                answer = self.client.post(f"{self.site}/thought", json={"content": content})
                self.statuses.add(answer.status_code)
                if answer.status_code == 201:
                    self.acknowledged.append(content)

    def wait_for_more(self, amount):
        goal = len(self.acknowledged) + amount
        eventually(lambda: len(self.acknowledged) >= goal)


@pytest.fixture
def writer(private):
    writer = Writer(private.run("token"))
    writer.start()
    yield writer
    writer.done.set()
    writer.join()
    writer.client.close()


def test_every_acknowledged_thought_outlives_a_killed_database_and_web_server(private, writer):
    chance = random.Random(8)
    for _ in range(2):
        with private.running("serve", "--port=0") as server:
            writer.site = read_until_address(server)[1]
            threading.Thread(target=server.stdout.read, daemon=True).start()
            writer.wait_for_more(chance.randint(1, 20))
            os.kill(private.server_pid(), signal.SIGKILL)
            eventually(lambda: not private.cluster.answers())
            private.cluster.revive()
            writer.wait_for_more(chance.randint(1, 20))

    stored = [content for (content,) in private.sql("SELECT content FROM cognition_thought")]
    assert set(writer.acknowledged) <= set(stored)
    assert len(stored) == len(set(stored))
    assert writer.statuses <= {201, 503}
    assert "All hold" in private.run("doctor")
