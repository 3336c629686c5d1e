"""Creates, starts and stops one mind's PostgreSQL server.

Every server process inherits `server.lock`, so the lock tells whether any is alive. A pid file
cannot: after a crash its number may belong to a zombie, or to another program.
"""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from psycopg import pq

from mindsite.cluster.locks import locked
from mindsite.cluster.programs import installed_programs
from mindsite.cluster.sockets import PORT, SOCKET_NAME, link_socket_folder, socket_folder
from mindsite.errors import CannotOpen
from mindsite.folders import is_root, make_private

ROLE = "mind"
UNPRIVILEGED_USER = "nobody"
LOW_DISK_BYTES = 100 * 1024**2
PATIENCE_SECONDS = 300
"""Recovery from a crash can be slow."""

INITDB_OPTIONS = (
    f"--username={ROLE}",
    "--auth-local=trust",
    "--auth-host=reject",
    "--encoding=UTF8",
    "--locale=C",
    # macOS has C.UTF-8 only from version 15, and a bare Linux has no other.
    f"--lc-ctype={'en_US' if sys.platform == 'darwin' else 'C'}.UTF-8",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
)

SERVER_SETTINGS = {
    "listen_addresses": "''",
    "port": PORT,
    # The data folder, which PostgreSQL keeps private. That is what makes `trust` safe.
    "unix_socket_directories": ".",
    # At logout, systemd's RemoveIPC deletes the usual segments in /dev/shm. These are files in
    # the data folder, and are needed only once the reserve is used up.
    "dynamic_shared_memory_type": "mmap",
    "min_dynamic_shared_memory": "64MB",
    "jit": "off",
    "random_page_cost": 1.1,
    "work_mem": "16MB",
    "max_wal_size": "256MB",
    # A failed statement and its details would put note text in the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


class Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "postgres"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self.pid_file = self.data / "postmaster.pid"
        self._setup_lock = self.folder / "setup.lock"
        self._server_lock = self.folder / "server.lock"

    @property
    def url(self) -> str:
        host = quote(bytes(socket_folder(self.data)), safe="")
        return f"postgresql://{ROLE}@{host}:{PORT}/postgres"

    def exists(self) -> bool:
        return self.data.exists()

    def answers(self) -> bool:
        return pq.PGconn.ping(f"{self.url}?connect_timeout=5".encode()) == pq.Ping.OK

    def start(self) -> None:
        """Return once the server takes connections, first creating it if need be."""
        link_socket_folder(self.data)
        if self.answers():
            return
        make_private(self.home)
        make_private(self.folder)
        with locked(self._setup_lock):
            if not self.exists():
                self._create()
            self._bring_up()

    def revive(self) -> None:
        """Start a server that crashed. One that was stopped on purpose left no pid file."""
        if self.pid_file.exists():
            self.start()

    def stop(self) -> bool:
        """False when it was not running."""
        if not self.exists():
            return False
        with locked(self._setup_lock):
            if not self._is_alive():
                self.pid_file.unlink(missing_ok=True)
                return False
            for _ in self._polling("stop"):
                with suppress(FileNotFoundError, ProcessLookupError, ValueError):
                    os.kill(int(self.pid_file.read_bytes().partition(b"\n")[0]), signal.SIGINT)
                if not self._is_alive():
                    break
        return True

    def _is_alive(self) -> bool:
        with locked(self._server_lock, wait=False) as lock:
            return lock is None

    def _create(self) -> None:
        draft = self.folder / "draft"
        # The lock also waits for an initdb that outlived the command that began it.
        with locked(self._server_lock) as lock:
            shutil.rmtree(draft, ignore_errors=True)
            make_private(draft)
            if is_root():
                account = pwd.getpwnam(UNPRIVILEGED_USER)
                os.chown(draft, account.pw_uid, account.pw_gid)
            self._run("initdb", *INITDB_OPTIONS, data=draft, lock=lock)
            draft.rename(self.data)

    def _bring_up(self) -> None:
        launched = False
        for _ in self._polling("start"):
            if self.answers():
                return
            with locked(self._server_lock, wait=False) as lock:
                if lock is None:
                    continue
                if launched:
                    raise self._failure("start")
                self._launch(lock)
                launched = True

    def _launch(self, lock: int) -> None:
        for stale in (self.pid_file, self.data / f"{SOCKET_NAME}.lock"):
            stale.unlink(missing_ok=True)
        options = " ".join(f"-c {name}={value}" for name, value in SERVER_SETTINGS.items())
        self._run("pg_ctl", "start", "--no-wait", "-s", "-o", options, data=self.data, lock=lock)

    def _run(self, program: str, *arguments: str, data: Path, lock: int | None) -> None:
        """PostgreSQL refuses to run as root, so there it runs as the data folder's owner."""
        command = [str(installed_programs() / program), *arguments]
        owner = data.stat()
        root = is_root()
        # That user may be shut out of the folders above the data. Entered before the change of
        # user and named through /proc, the data needs none of them opened.
        path = "/proc/self/cwd" if root else str(data)
        self.log.write_bytes(b"")
        with self.log.open("ab") as log:
            finished = subprocess.run(
                command,
                cwd=data,
                env={"PGDATA": path, "PATH": os.defpath, "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=() if lock is None else (lock,),
                user=owner.st_uid if root else None,
                group=owner.st_gid if root else None,
                extra_groups=() if root else None,
            )
        if finished.returncode:
            raise self._failure(f"run {program}")

    def _polling(self, goal: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            yield
            time.sleep(0.02)
        raise self._failure(f"{goal} in {PATIENCE_SECONDS} seconds")

    def _failure(self, goal: str) -> CannotOpen:
        if shutil.disk_usage(self.folder).free < LOW_DISK_BYTES:
            # Then the log could not be written either.
            return CannotOpen(f"PostgreSQL could not {goal}; make room on the disk of {self.home}.")
        lines = self.log.read_text(errors="replace").splitlines()
        errors = [line for line in lines if any(w in line for w in ("FATAL", "PANIC", "error"))]
        cause = (errors or lines[-1:] or ["it gave no reason"])[0].strip()
        return CannotOpen(f"PostgreSQL could not {goal} ({cause}); its log is {self.log}.")
