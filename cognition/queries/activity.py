"""Whether the mind is at work."""

from dataclasses import dataclass

from procrastinate.contrib.django.models import ProcrastinateJob, ProcrastinateWorker

from cognition.models import Run


@dataclass(frozen=True)
class Activity:
    running: list[Run]
    jobs: int
    """Those handed to the worker and not yet finished."""
    has_worker: bool

    @property
    def busy(self) -> bool:
        return bool(self.running or self.jobs)


def activity() -> Activity:
    jobs = ProcrastinateJob.objects.filter(status__in=("todo", "doing")).count()
    running = list(Run.objects.filter(status=Run.Status.RUNNING).order_by("id"))
    return Activity(running, jobs, ProcrastinateWorker.objects.exists())
