"""The processes that a lab keeps alive beside its web server."""

import logging
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from mindsite.errors import CannotOpen

CHECK_SECONDS = 2

logger = logging.getLogger(__name__)


def mind_command(*arguments: str) -> list[str]:
    """Runs this very installation from any folder, whatever PATH holds."""
    script = settings.BASE_DIR / "manage.py"
    # Without -P, a folder named like one of our packages, where the user stands, would be run.
    program = [str(script)] if script.exists() else ["-P", "-m", "mindsite"]
    return [sys.executable, *program, *arguments]


def end_cleanly_on_signals() -> None:
    """Ctrl-C is named because a shell starts a background job with it ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def revive_cluster() -> None:
    try:
        if settings.CLUSTER:
            settings.CLUSTER.revive()
    except (CannotOpen, OSError) as error:
        logger.error("%s", error)


@contextmanager
def running_worker() -> Iterator[None]:
    """A process of its own, so that long work never holds up a page."""
    ending = threading.Event()
    keeper = threading.Thread(target=_keep_worker, args=[ending], daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ending.set()
        keeper.join()


def _keep_worker(ending: threading.Event) -> None:
    while not ending.is_set():
        # The worker ends when this pipe closes, which it does even if the lab is killed.
        command = mind_command("worker", "--attached")
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
            while not ending.wait(CHECK_SECONDS) and worker.poll() is None:
                continue
        if not ending.is_set():
            logger.error("The worker ended with status %s; starting another.", worker.returncode)
