"""The folder of MIND_HOME where uploads wait, with their previews and results."""

import shutil
import time
from pathlib import Path

from django.conf import settings

CONFIRMED, RESULT = "confirmed", "result"


def uploads_folder() -> Path:
    return Path(settings.MIND_HOME) / "uploads"


def discard_uploads(*, idle_seconds: float = 0) -> None:
    """All but those that are waiting to be imported, whose files go when they are."""
    for folder in uploads_folder().glob("*-*-*-*-*"):
        queued = (folder / CONFIRMED).exists() and not (folder / RESULT).exists()
        if not queued and time.time() - folder.stat().st_mtime >= idle_seconds:
            shutil.rmtree(folder, ignore_errors=True)
