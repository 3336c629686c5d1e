"""File locks that a child process can inherit, and that end when their last holder does."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[int | None]:
    """Gives the lock's descriptor. Without `wait`, gives None when another process has it."""
    # Closed and never unlocked, which would take the lock from the children too.
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            descriptor = None
        else:
            descriptor = file.fileno()
        yield descriptor
