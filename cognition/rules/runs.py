"""The record of long work: its progress while it lasts, and how it ended."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models.expressions import RawSQL
from django.utils import timezone

from cognition.models import Run
from mindbase.actors import Actor

SAVE_EVERY_SECONDS = 0.5

Watcher = Callable[[Run], None]


@dataclass
class Progress:
    """Counts into `run`, which is stored only once there is work or a failure to show."""

    run: Run
    watcher: Watcher | None = None
    rule_ids: list[int] = field(default_factory=list)
    contradiction_ids: list[int] = field(default_factory=list)
    saved_at: float = 0.0
    stage_began: float = field(default_factory=time.monotonic)
    done_before: int = 0

    def expect(self, steps: int) -> None:
        """Begin a stage. Stages differ in speed, so each estimates the time left by its own."""
        if steps:
            self.stage_began, self.done_before = time.monotonic(), self.run.done
            self.run.total += steps
            self.save()

    def advance(self, steps: int = 1) -> None:
        self.run.done += steps
        self.run.total = max(self.run.total, self.run.done)
        if time.monotonic() - self.saved_at >= SAVE_EVERY_SECONDS:
            self.save()

    def fail(self, cause: str, count: int = 1) -> None:
        """Note a failure that the run outlives."""
        self.run.failures += count
        self.run.error = cause

    def count(self) -> None:
        self.run.rules, self.run.contradictions = len(self.rule_ids), len(self.contradiction_ids)

    def save(self) -> None:
        self.count()
        self.run.time_left = self._time_left()
        self.run.save()
        self.saved_at = time.monotonic()
        if self.watcher:
            self.watcher(self.run)

    def _time_left(self) -> timedelta | None:
        run, elapsed = self.run, timedelta(seconds=time.monotonic() - self.stage_began)
        if run.finished_at or run.done == self.done_before:
            return None
        return elapsed / (run.done - self.done_before) * (run.total - run.done)

    def finish(self, status: Run.Status) -> None:
        self.run.status, self.run.finished_at = status, timezone.now()
        self.count()
        if self.run.pk or self.run.failures:
            self.save()


@contextmanager
def running(
    kind: Run.Kind, actor: Actor, *, mode: str = "", watcher: Watcher | None = None
) -> Iterator[Progress]:
    mark_interrupted_runs()
    backend = connection.connection.info.backend_pid
    progress = Progress(Run(kind=kind, actor=str(actor), mode=mode, backend=backend), watcher)
    try:
        yield progress
    except Exception as error:
        progress.fail(str(error) or type(error).__name__)
        # When the database itself has failed, the caller needs that error and not a second one.
        with suppress(DatabaseError):
            progress.finish(Run.Status.FAILED)
        raise
    progress.finish(Run.Status.FAILED if progress.run.failures else Run.Status.DONE)


def mark_interrupted_runs() -> None:
    alive = RawSQL("SELECT pid FROM pg_stat_activity", [])
    dead = Run.objects.filter(status=Run.Status.RUNNING).exclude(backend__in=alive)
    dead.update(status=Run.Status.INTERRUPTED, time_left=None)
