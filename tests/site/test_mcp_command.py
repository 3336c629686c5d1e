import json
import subprocess
import sys
from contextlib import contextmanager

from mindsite import __version__
from tests.site.minds import Mind

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}
ADD = {"name": "add_thought", "arguments": {"content": "From an agent."}}


@contextmanager
def talking(mind):
    """Gives the server's answer to the handshake, and a function that asks it something."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, mind.script, "mcp"]
    with subprocess.Popen(command, env=mind.environment, **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def ask(method, params):
            send(id=1, method=method, params=params)
            return json.loads(server.stdout.readline())["result"]

        greeting = ask("initialize", HELLO)
        send(method="notifications/initialized")
        yield greeting, ask


def test_the_handshake_needs_no_mind_and_a_call_creates_none(unborn):
    with talking(unborn) as (greeting, ask):
        assert greeting["serverInfo"]["version"] == __version__
        assert ask("tools/list", {})["tools"]
        answer = ask("tools/call", ADD)
    assert answer["isError"]
    assert "MIND_HOME" in str(answer)
    assert unborn.home.name not in str(answer)
    assert not unborn.home.exists()


def test_a_call_starts_a_cluster_that_has_stopped(private):
    with talking(private) as (_, ask):
        ask("tools/call", ADD)
        private.cluster.stop()
        assert not ask("tools/call", ADD)["isError"]
    assert private.sql("SELECT DISTINCT content FROM cognition_thought") == [("From an agent.",)]


def test_an_agent_is_not_told_the_folder_of_a_mind_that_cannot_be_opened(tmp_path):
    with talking(Mind(tmp_path, f"postgresql:///mind?host={tmp_path}/secret")) as (_, ask):
        answer = ask("tools/call", ADD)
    assert answer["isError"]
    assert "mind doctor" in str(answer)
    assert "secret" not in str(answer)
