"""What `doctor` looks at."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Count
from procrastinate.contrib.django.models import ProcrastinateJob

from cognition.inference import language_model
from cognition.inference.backlog import backlog
from cognition.reports.invariants import broken_invariants
from cognition.search.vectors import count_outdated
from mindsite.cluster.server import LOW_DISK_BYTES
from mindsite.errors import CannotOpen, NoMind
from mindsite.opening import location, open_mind
from semantics.catalogue import cache_folder
from semantics.prepare import models_ready
from semantics.unused import unused_files


@dataclass(frozen=True)
class Finding:
    subject: str
    state: str
    is_fault: bool = False


def examine() -> Iterator[Finding]:
    yield _models()
    if settings.CLUSTER and settings.CLUSTER.exists():
        yield _disk()
    try:
        open_mind(create=False)
    except CannotOpen as error:
        yield Finding("Database", str(error), is_fault=not isinstance(error, NoMind))
        return
    yield _database()
    yield _ollama()
    yield _work()
    yield from _vectors()
    yield from _invariants()


def _models() -> Finding:
    if models_ready():
        more = " `mind prepare` removes those of other releases." if unused_files() else ""
        return Finding("Models", f"Ready, in {cache_folder()}.{more}")
    return Finding("Models", "Not prepared yet; `mind prepare` or the first use downloads them.")


def _disk() -> Finding:
    free = shutil.disk_usage(settings.MIND_HOME).free
    return Finding("Disk", f"{free // 1024**2:,} MB free.", is_fault=free < LOW_DISK_BYTES)


def _database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_version'), extversion, "
            "pg_size_pretty(pg_database_size(current_database())) "
            "FROM pg_extension WHERE extname = 'vector'"
        )
        server, vector, size = cursor.fetchone()
    facts = f"PostgreSQL {server}, pgvector {vector}, {size}"
    return Finding("Database", f"{location()} is running: {facts}.")


def _ollama() -> Finding:
    state = language_model.status()
    return Finding("Ollama", state.message, is_fault=state.on and not state.ready)


def _work() -> Finding:
    jobs = dict(ProcrastinateJob.objects.values_list("status").annotate(Count("id")))
    waiting, running, failed = (jobs.get(status, 0) for status in ("todo", "doing", "failed"))
    queue = f"Jobs: {waiting} waiting, {running} running, {failed} failed."
    return Finding("Work", f"Thoughts still to read: {backlog()}. {queue}")


def _vectors() -> Iterator[Finding]:
    if outdated := count_outdated():
        state = f"{outdated} rules and thoughts have another encoder's; `mind infer` renews them."
        yield Finding("Vectors", state)


def _invariants() -> list[Finding]:
    # One snapshot, or a change made meanwhile would look like a breach.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        broken = broken_invariants()
    breaches = [Finding("Invariants", f"{breach}.", is_fault=True) for breach in broken]
    return breaches or [Finding("Invariants", "All hold.")]
