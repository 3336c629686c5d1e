import re
import socket
import subprocess
from urllib.parse import urlsplit


def run_as_cron(line):
    command = line.split(" ", 5)[5]
    assert not re.search(r"(?<!\\)%", command)
    unescaped = command.replace(r"\%", "%")
    return subprocess.run(
        ["/bin/sh", "-c", unescaped], env={}, cwd="/", capture_output=True, text=True
    )


def test_the_crontab_line_works_with_no_environment_and_a_stopped_cluster(private):
    report = private.run("doctor", MIND_TIME_ZONE="", TZ="America/Lima")
    private.cluster.stop()
    ran = run_as_cron(report.splitlines()[-1])
    assert "PostgreSQL 18" in report
    assert " TZ=America/Lima " in report.splitlines()[-1]
    assert ran.returncode == 0, ran.stderr
    assert "remaining: 0" in ran.stdout


def test_the_crontab_line_works_without_showing_a_password(external):
    password = urlsplit(external.url).password or "unused-secret"
    report = external.run("doctor", PGPASSWORD=password)
    assert f"={password}" not in report
    assert (external.home / "cron.env").stat().st_mode & 0o777 == 0o600
    assert run_as_cron(report.splitlines()[-1]).returncode == 0


def test_a_broken_invariant_is_a_fault(external):
    external.sql("UPDATE cognition_mode SET current = false")
    examined = external.attempt("doctor")
    assert examined.returncode == 1
    assert "FAULT: no mode is current" in examined.stdout


def test_an_ollama_that_is_chosen_but_down_is_a_fault(external):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        examined = external.attempt("doctor", MIND_OLLAMA_MODEL="tiny", MIND_OLLAMA_URL=url)
    assert examined.returncode == 1
    assert re.search("^Ollama +FAULT", examined.stdout, re.MULTILINE)
    # In the crontab line it would keep a model on after the owner has turned it off.
    assert "MIND_OLLAMA_MODEL=tiny" not in examined.stdout


def test_having_no_mind_yet_is_no_fault(unborn):
    assert "There is no mind" in unborn.run("doctor")
