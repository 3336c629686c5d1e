"""The folder of MIND_HOME where uploads wait, with their previews and results."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

CONFIRMED, RESULT = "confirmed", "result"
TOKEN = "????????-????-????-????-????????????"
LIFETIME_SECONDS = 3600
"""How long an upload waits for the owner to confirm it."""


def uploads_folder() -> Path:
    return Path(settings.MIND_HOME) / "uploads"


def discard_uploads(*, idle_seconds: float = 0) -> None:
    """All but those that are waiting to be imported, whose files go when they are."""
    for folder in uploads_folder().glob(TOKEN):
        queued = (folder / CONFIRMED).exists() and not (folder / RESULT).exists()
        # Another process may be deleting it too.
        with suppress(FileNotFoundError):
            if not queued and time.time() - folder.stat().st_mtime >= idle_seconds:
                shutil.rmtree(folder, ignore_errors=True)


def discard_expired() -> None:
    discard_uploads(idle_seconds=LIFETIME_SECONDS)


def discard_unconfirmed() -> None:
    """A confirmed one stays even if its import stopped, since the next worker tries again."""
    for folder in uploads_folder().glob(TOKEN):
        if not (folder / CONFIRMED).exists():
            shutil.rmtree(folder, ignore_errors=True)
