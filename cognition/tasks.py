"""Work that the lab hands to the worker."""

from contextlib import suppress

from django.db import transaction
from procrastinate.contrib.django import app
from procrastinate.exceptions import AlreadyEnqueued

from mindbase.actors import INFERENCE


@app.task(queueing_lock="infer")
def run_inference() -> None:
    from cognition.inference.pipeline import infer

    infer(actor=INFERENCE)


def queue_inference() -> None:
    """One waiting job is enough: it reads whatever is unread when its turn comes."""
    with suppress(AlreadyEnqueued), transaction.atomic():
        run_inference.defer()
