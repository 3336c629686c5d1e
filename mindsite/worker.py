"""Runs queued jobs, and returns to the queue those whose worker has died.

Every job is resumable, so a worker that is told to stop leaves at once, mid-job if need be.
"""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from django.db import InterfaceError, OperationalError
from procrastinate import App, JobContext
from procrastinate.contrib.django import app
from procrastinate.contrib.django.db_cleanup import close_db_connections
from procrastinate.contrib.django.django_connector import DjangoConnector
from procrastinate.exceptions import ConnectorException, UniqueViolation
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager
from procrastinate.worker import Worker

from cognition.notes.staging import discard_unconfirmed
from mindsite.errors import first_line
from mindsite.processes import revive_cluster

HEARTBEAT_SECONDS = 2
STALLED_SECONDS = 15
OUTAGE_PAUSES = (1, 2, 4, 8, 15, 30, 60)
MAX_INTERRUPTIONS = 10
"""A job that itself kills its worker, say by exhausting memory, must not do so for ever."""

logger = logging.getLogger(__name__)


class Shift:
    def __init__(self, queue: App, concurrency: int) -> None:
        self.queue = queue
        self.concurrency = concurrency
        self.worker: Worker | None = None

    async def work(self) -> NoReturn:
        """procrastinate gives up when it loses the database, so it is started again."""
        while True:
            self.worker = Worker(
                self.queue,
                concurrency=self.concurrency,
                delete_jobs="successful",
                install_signal_handlers=False,
                update_heartbeat_interval=HEARTBEAT_SECONDS,
                stalled_worker_timeout=STALLED_SECONDS,
                task_middleware=[_outlast_outages, close_db_connections],
            )
            try:
                await self.worker.run()
            except ConnectorException as error:
                logger.warning(
                    "Waiting for the database (%s).", first_line(error.__cause__ or error)
                )
            await self.resign()
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def recover(self) -> NoReturn:
        while True:
            with suppress(ConnectorException):
                await requeue_stalled(self.queue.job_manager)
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def resign(self) -> None:
        """Its jobs then count as stalled, with no wait for a missed heartbeat."""
        if self.worker and self.worker.worker_id is not None:
            with suppress(ConnectorException, TimeoutError):
                leaving = self.queue.job_manager.unregister_worker(self.worker.worker_id)
                await asyncio.wait_for(leaving, HEARTBEAT_SECONDS)


def _outlast_outages(run: Callable[[], Any], context: JobContext, worker: Worker) -> Any:
    """A job that loses the database, as in a restart, goes on when it is back."""
    for pause in OUTAGE_PAUSES:
        with suppress(InterfaceError, OperationalError):
            return run()
        time.sleep(pause)
    return run()


async def requeue_stalled(jobs: JobManager) -> None:
    for job in await jobs.get_stalled_jobs(seconds_since_heartbeat=STALLED_SECONDS):
        await _requeue(jobs, job)


async def _requeue(jobs: JobManager, job: Job) -> None:
    if job.attempts >= MAX_INTERRUPTIONS:
        await jobs.finish_job(job, Status.FAILED, delete_job=False)
        return
    try:
        await jobs.retry_job(job)
    except UniqueViolation:
        # The same work was queued again meanwhile.
        await jobs.finish_job(job, Status.ABORTED, delete_job=True)


async def _keep_cluster() -> NoReturn:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        await asyncio.to_thread(revive_cluster)


async def _told_to_stop(*, attached: bool) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)
    if attached:
        loop.add_reader(sys.stdin, stop.set)
    await stop.wait()


async def _run(concurrency: int, attached: bool) -> NoReturn:
    with app.replace_connector(DjangoConnector().get_worker_connector()) as queue:
        async with queue.open_async():
            queue.perform_import_paths()
            shift = Shift(queue, concurrency)
            duties = (
                shift.work(),
                shift.recover(),
                _keep_cluster(),
                _told_to_stop(attached=attached),
            )
            tasks = [asyncio.create_task(duty) for duty in duties]
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if failure := ended.pop().exception():
                logger.error("The worker failed.", exc_info=failure)
            elif attached:
                # Here, because its worker outlasts a lab that is killed or loses its terminal.
                discard_unconfirmed()
            await shift.resign()
            # An ordinary exit would wait for the threads that are running jobs.
            os._exit(1 if failure else 0)


def run_worker(*, concurrency: int, attached: bool) -> NoReturn:
    asyncio.run(_run(concurrency, attached))
