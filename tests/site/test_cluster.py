import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mindsite.cluster import programs
from mindsite.errors import CannotOpen
from tests.site.minds import Mind, eventually


def test_commands_started_together_create_one_private_mind(unborn):
    with ThreadPoolExecutor() as pool:
        tokens = set(pool.map(unborn.run, ["token"] * 2))
    assert len(tokens) == 2
    assert unborn.sql("SELECT count(*) FROM mindsite_token") == [(2,)]
    assert unborn.home.stat().st_mode & 0o777 == 0o700

    assert "has stopped" in unborn.run("stop")
    assert not unborn.cluster.answers()
    assert len(unborn.run("token", "--list").splitlines()) == 2


def test_the_server_has_no_port_is_not_root_and_syncs_to_disk(private):
    private.cluster.start()
    shown = {
        name: private.sql(f"SHOW {name}")[0][0] for name in ("listen_addresses", "fsync", "jit")
    }
    assert shown == {"listen_addresses": "", "fsync": "on", "jit": "off"}
    assert private.cluster.pid_file.stat().st_uid != 0
    assert private.sql("SELECT lower('ÑÁ'), to_tsvector('simple', '¿Qué?')::text") == [
        ("ñá", "'qué':1")
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_the_server_keeps_nothing_where_a_logout_would_delete_it(private):
    private.cluster.start()
    [(mapped,)] = private.sql("SELECT pg_read_file('/proc/self/maps')")
    assert "postgres" in mapped
    assert "/dev/shm" not in mapped


def test_a_failed_statement_leaves_no_text_in_the_log(private):
    private.cluster.start()
    private.sql("CREATE TABLE note (text text UNIQUE)")
    with pytest.raises(Exception, match="duplicate key"):
        private.sql("INSERT INTO note VALUES ('my secret'), ('my secret')")
    log = private.cluster.log.read_text()
    assert "duplicate key" in log
    assert "my secret" not in log


@pytest.mark.parametrize("name", ["x" * 150, 'a, "b" $ñ'], ids=["long", "odd"])
def test_any_folder_name_will_do_and_the_folders_above_stay_closed(tmp_path, name):
    tmp_path.chmod(0o700)
    mind = Mind(tmp_path / name)
    try:
        mind.cluster.start()
        assert mind.sql("SELECT 1") == [(1,)]
    finally:
        mind.cluster.stop()
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_killed_server_comes_back_with_what_it_acknowledged(private):
    private.cluster.start()
    private.sql("CREATE TABLE kept AS SELECT 7")
    pid = private.server_pid()
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not private.cluster.answers())
    # After a reboot, the number in the pid file may be any living process's.
    stale = private.cluster.pid_file
    stale.write_text(stale.read_text().replace(str(pid), "1", 1))
    private.cluster.revive()
    assert private.sql("TABLE kept") == [(7,)]


def test_a_stopped_server_is_not_revived(private):
    private.cluster.start()
    private.cluster.stop()
    private.cluster.revive()
    assert not private.cluster.answers()


@pytest.mark.parametrize("moment", ["draft/PG_VERSION", "data/postmaster.pid"])
def test_a_first_run_that_is_killed_is_finished_by_the_next(unborn, moment):
    with unborn.running("token"):
        eventually((unborn.cluster.folder / moment).exists)
    assert unborn.run("token").startswith("mind_")


def test_an_unfinished_install_is_begun_again(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "programs_cache", lambda: tmp_path)
    found = []

    async def break_off(packages, prefix, downloads):
        found.append(prefix.exists())
        (prefix / "bin").mkdir(parents=True)
        raise ConnectionError("connection reset\nand a long story")

    monkeypatch.setattr(programs, "install_packages", break_off)
    for _ in range(2):
        with pytest.raises(CannotOpen, match=r"could not be installed \(connection reset\)"):
            programs.installed_programs()
    assert found == [False, False]


def test_a_server_that_cannot_start_says_why(private):
    (private.cluster.data / "PG_VERSION").write_text("17\n")
    assert "incompatible" in private.refusal("token")


@pytest.mark.parametrize(
    "command", ["help", "stop", "doctor", "infer", "backup", "token --help", "token --wrong"]
)
def test_these_never_create_a_mind(unborn, command):
    assert "Traceback" not in unborn.attempt(*command.split()).stderr
    assert not unborn.home.exists()


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "set MIND_HOME" in Mind(tmp_path / "file" / "mind").refusal("token")
