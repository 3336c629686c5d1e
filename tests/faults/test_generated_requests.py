"""Schemathesis against a real server."""

import os
import subprocess
import sys

from django.core.management import call_command

from tests.faults.minds import DEPTH, serving


def test_the_openapi_document_is_valid_and_comes_without_warnings(tmp_path):
    call_command("spectacular", "--fail-on-warn", "--validate", file=tmp_path / "openapi.yaml")
    assert "/heuristics" in (tmp_path / "openapi.yaml").read_text()


def test_options_is_refused_with_the_methods_that_are_allowed(api):
    answer = api.options("/heuristics")
    assert answer.status_code == 405
    assert "POST" in answer["Allow"]


def test_no_generated_request_gets_a_server_error(read, tmp_path):
    with serving(read) as client:
        options = {
            "header": f"Authorization: {client.headers['Authorization']}",
            "checks": "not_a_server_error",
            "phases": "coverage,fuzzing" if DEPTH > 1 else "fuzzing",
            "max-examples": 3 * DEPTH,
            "seed": 8,
            "request-timeout": 600,
            "suppress-health-check": "all",
        }
        run = subprocess.run(
            [sys.executable, "-m", "schemathesis.cli", "run", "--no-shrink"]
            + [f"--{name}={value}" for name, value in options.items()]
            + [str(client.base_url.join("/openapi.json"))],
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout + run.stderr + "".join(client.printed)
    assert "All hold" in read.run("doctor")
