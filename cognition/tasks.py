"""Work that the lab hands to the worker."""

from contextlib import suppress

from django.db import transaction
from procrastinate.contrib.django import app
from procrastinate.exceptions import AlreadyEnqueued

from mindbase.actors import INFERENCE, Actor, Role


@app.task(queueing_lock="infer")
def run_inference() -> None:
    from cognition.inference.pipeline import infer

    infer(actor=INFERENCE)


def queue_inference() -> None:
    """One waiting job is enough: it reads whatever is unread when its turn comes."""
    with suppress(AlreadyEnqueued), transaction.atomic():
        run_inference.defer()


@app.task(queueing_lock="install")
def install_ollama(owner: str) -> None:
    from cognition.inference.ollama.installing import install

    install(actor=Actor(Role.OWNER, owner))
    queue_inference()


def queue_installation(owner: str) -> None:
    with suppress(AlreadyEnqueued), transaction.atomic():
        install_ollama.defer(owner=owner)
