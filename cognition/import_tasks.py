"""Imports that the lab hands to the worker."""

from uuid import UUID

from procrastinate.contrib.django import app

from cognition.notes.staging import discard_expired
from cognition.tasks import queue_inference
from mindbase.actors import Actor, Role


@app.task
def import_paths(owner: str, paths: list[str]) -> None:
    from cognition.notes.ingest import ingest

    ingest(actor=Actor(Role.OWNER, owner), paths=paths, remember=False)
    queue_inference()


@app.task
def process_upload(owner: str, token: str, dry_run: bool) -> None:
    from cognition.notes.ingest.uploads import Upload, process

    process(actor=Actor(Role.OWNER, owner), upload=Upload(UUID(token)), dry_run=dry_run)
    if not dry_run:
        queue_inference()


@app.periodic(cron="*/20 * * * *")
@app.task(queueing_lock="sweep_uploads")
def sweep_uploads(timestamp: int) -> None:
    discard_expired()
