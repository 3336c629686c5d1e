"""Installs, starts and stops one mind's Ollama server. Settings import this, so no Django.

The server and its runners share a process group and inherit `server.lock`. While that is held,
the recorded group and port are theirs, and not those of a program that came after a crash.
"""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mindsite.cluster.locks import locked
from mindsite.cluster.programs import Program
from mindsite.folders import make_private
from semantics.catalogue import cache_folder
from semantics.errors import ModelUnavailable, gettext_noop

OLLAMA = Program("Ollama", "ollama", "use an Ollama of your own")
LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 60
MEGABYTES = {"cpu": 25, "cuda": 830}
"""Of each build with what it depends on."""


class PrivateOllama:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "ollama"
        self.log = self.folder / "server.log"
        self._record = self.folder / "server.pid"
        self._setup_lock = self.folder / "setup.lock"
        self._server_lock = self.folder / "server.lock"

    @property
    def store(self) -> Path:
        """Its models, which all of a user's minds share."""
        return cache_folder() / "ollama"

    def megabytes_to_fetch(self) -> int:
        return 0 if OLLAMA.is_installed() else MEGABYTES[_build()]

    def install(self) -> None:
        OLLAMA.ensure(["ollama >=0.12 cuda*" if _build() == "cuda" else "ollama >=0.12"])

    def start(self) -> str:
        """Its address, once it takes connections."""
        if not OLLAMA.is_installed():
            message = gettext_noop("Ollama is not installed here; run `mind ollama --install`.")
            raise ModelUnavailable(message)
        make_private(self.home)
        make_private(self.folder)
        with locked(self._setup_lock):
            if not self._answers():
                self._end()
                self._launch()
                _wait_until(lambda: self._answers() or not self._is_alive())
            if not self._answers():
                message = gettext_noop("The private Ollama could not start; its log is %(log)s.")
                raise ModelUnavailable(message, log=self.log)
            return f"http://{LOOPBACK}:{self._recorded()[1]}"

    def stop(self) -> bool:
        """False when it was not running."""
        if not self.folder.exists():
            return False
        with locked(self._setup_lock):
            return self._end()

    def _end(self) -> bool:
        """It keeps nothing that a kill could lose, and a runner may have outlived its server."""
        if not self._is_alive():
            return False
        with suppress(ProcessLookupError):
            os.killpg(self._recorded()[0], signal.SIGKILL)
        _wait_until(lambda: not self._is_alive())
        return True

    def _launch(self) -> None:
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        with locked(self._server_lock) as lock, self.log.open("wb") as log:
            # Through a shell that leaves at once, so that the server is no child to be waited for.
            starter = subprocess.Popen(
                ["/bin/sh", "-c", 'read -r _ && { "$0" serve & }', OLLAMA.prefix / "bin/ollama"],
                cwd=self.folder,
                env=self._environment(port),
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=() if lock is None else (lock,),
                start_new_session=True,
            )
            # It waits for this line, so no server runs that is not on the record.
            self._record.write_text(f"{starter.pid} {port}")
            starter.communicate(b"\n")

    def _environment(self, port: int) -> dict[str, str]:
        """The user's own, which may choose a GPU, without the settings of any other Ollama."""
        return {name: value for name, value in os.environ.items() if "OLLAMA" not in name} | {
            "HOME": str(self.folder),
            "OLLAMA_HOST": f"{LOOPBACK}:{port}",
            "OLLAMA_MODELS": str(self.store),
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_KEEP_ALIVE": "2m",
        }

    def _recorded(self) -> tuple[int, int]:
        group, port = self._record.read_text().split()
        return int(group), int(port)

    def _is_alive(self) -> bool:
        with locked(self._server_lock, wait=False) as lock:
            return lock is None

    def _answers(self) -> bool:
        with socket.socket() as probe:
            return self._is_alive() and probe.connect_ex((LOOPBACK, self._recorded()[1])) == 0


def _build() -> str:
    """Left alone, the solver takes the CPU build beside an NVIDIA card too."""
    from rattler import Version, VirtualPackage

    found = (package.into_generic() for package in VirtualPackage.detect())
    cuda = any(one.name.normalized == "__cuda" and one.version >= Version("12") for one in found)
    return "cuda" if cuda else "cpu"


def _wait_until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not done() and time.monotonic() < deadline:
        time.sleep(0.02)
