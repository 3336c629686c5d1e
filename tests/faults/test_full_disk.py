"""A mind on a small file system of its own, which then fills up."""

import errno
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.faults.minds import NOTES, copy_of, portrait, serving, sign_in
from tests.site.minds import MANAGE, Mind


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small file system takes root on Linux.")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    ballast = disk / "ballast"
    with pytest.raises(OSError) as full, ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(1024**2))
    assert full.value.errno == errno.ENOSPC
    try:
        yield
    finally:
        ballast.unlink()


def names_the_disk(sentence):
    return "make room" in sentence.lower() and "Traceback" not in sentence


def test_commands_say_so_and_go_on_once_there_is_room(disk, empty_template, notes, undisturbed):
    with copy_of(empty_template, disk / "home") as mind:
        with filled(disk):
            assert names_the_disk(mind.refusal("ingest", notes))
            assert "Disk        FAULT" in mind.attempt("doctor").stdout
        mind.run("ingest", notes)
        with filled(disk):
            assert names_the_disk(mind.refusal("infer"))
            for command in ("backup", "export"):
                assert "No space left" in mind.refusal(command, disk / "copy")
            assert not list(disk.glob("*copy*")) + list(disk.glob(".*"))
            mind.run("stop")
        with filled(disk):
            assert names_the_disk(mind.refusal("infer"))
        mind.run("infer")
        assert portrait(mind) == undisturbed


def test_a_first_run_says_so_and_is_finished_once_there_is_room(disk):
    mind = Mind(disk / "home")
    try:
        with filled(disk):
            assert names_the_disk(mind.refusal("token"))
        assert mind.run("token").startswith("mind_")
    finally:
        mind.cluster.stop()


def test_the_server_says_so_and_keeps_what_it_acknowledged(disk, empty_template):
    def post(number):
        return client.post("/thought", json={"content": f"Entry {number}. " + NOTES[0] * 20})

    with copy_of(empty_template, disk / "home") as mind, serving(mind) as client:
        sign_in(mind, client)
        answers = [post(0)]
        with filled(disk):
            while answers[-1].status_code == 201:
                answers.append(post(len(answers)))
            upload = client.post("/lab/import/", files={"notes": ("a.md", NOTES[0].encode())})
            for refusal in (answers[-1], upload):
                assert refusal.status_code == 503
                assert names_the_disk(refusal.text)
        assert post(len(answers)).status_code == 201
        assert mind.sql("SELECT count(*) FROM cognition_thought") == [(len(answers),)]
        assert not list(mind.home.glob("uploads/*"))
        assert "All hold" in mind.attempt("doctor").stdout
        assert "Traceback" not in "".join(client.printed)


def test_output_that_has_no_room_is_one_sentence(disk, read):
    with filled(disk), (disk / "out").open("w") as out:
        finished = subprocess.run(
            [sys.executable, MANAGE, "rules"],
            env=read.environment,
            stdout=out,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (finished.returncode, finished.stderr.count("\n")) == (1, 1)
    assert names_the_disk(finished.stderr)
