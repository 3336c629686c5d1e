"""Clocks and figures that every section shares."""

import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
Timed = list[tuple[float, Any]]
"""The seconds and the result of each piece of work."""


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def timed_each(work: Callable[[Any], Any], items: Sequence[Any]) -> Timed:
    return [timed(partial(work, item)) for item in items]


def run_timed(command: Sequence[str], **options: Any) -> tuple[float, str]:
    """From the start of a process to its end, and what it printed."""
    seconds, done = timed(
        lambda: subprocess.run(command, capture_output=True, text=True, **options)
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")
    return seconds, done.stdout


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.{2 if seconds < 10 else 1}f} s"
    return f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 3 else 1}f}x"
