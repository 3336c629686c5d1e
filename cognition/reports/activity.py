"""Whether the mind is at work."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from procrastinate.contrib.django.models import (
    ProcrastinateEvent,
    ProcrastinateJob,
    ProcrastinateWorker,
)

from cognition.models import Run

NEWS_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Activity:
    running: list[Run]
    jobs: int
    """Those handed to the worker and not yet finished."""
    has_worker: bool
    latest: Run | None
    last_job_failed: bool
    """A job can fail before it has a run to record the cause in."""

    @property
    def busy(self) -> bool:
        return bool(self.running or self.jobs)


def activity() -> Activity:
    jobs = ProcrastinateJob.objects.filter(status__in=("todo", "doing")).count()
    running = list(Run.objects.filter(status=Run.Status.RUNNING).order_by("id"))
    latest = Run.objects.order_by("id").last()
    failures = ProcrastinateEvent.objects.filter(type="failed", at__gt=timezone.now() - NEWS_FOR)
    if latest:
        failures = failures.filter(at__gt=latest.started_at)
    return Activity(
        running,
        jobs,
        has_worker=ProcrastinateWorker.objects.exists(),
        latest=latest,
        last_job_failed=failures.exists(),
    )
