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
    latest: Run | None
    last_job_failed: bool
    """A job can fail before it has a run to record the cause in."""

    @property
    def busy(self) -> bool:
        return bool(self.running or self.jobs)


def activity() -> Activity:
    jobs = ProcrastinateJob.objects.filter(status__in=("todo", "doing")).count()
    running = list(Run.objects.filter(status=Run.Status.RUNNING).order_by("id"))
    last_job = ProcrastinateJob.objects.order_by("id").values_list("status", flat=True).last()
    return Activity(
        running,
        jobs,
        has_worker=ProcrastinateWorker.objects.exists(),
        latest=Run.objects.order_by("id").last(),
        last_job_failed=last_job == "failed",
    )
