"""Throw-away minds, and commands run on them."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from django.db import connection

from benchmarks.quality.scratch import scratch_mind
from benchmarks.speed.race import ROOT
from benchmarks.speed.seeding import Size, fill
from benchmarks.speed.timing import run_timed
from mindsite.opening import open_mind

MANAGE = (sys.executable, str(ROOT / "manage.py"))


@contextmanager
def mind(size: Size | None = None) -> Iterator[Path]:
    """Empty, or filled to a size. Child processes use it too. Gives a folder for files."""
    server = os.environ["DATABASE_URL"]
    with scratch_mind(), TemporaryDirectory(prefix="speed-") as folder:
        open_mind()
        if size:
            fill(size)
            with connection.cursor() as cursor:
                # As autovacuum would have, over the years.
                cursor.execute("VACUUM ANALYZE")
        database = urlsplit(server)._replace(path=f"/{connection.settings_dict['NAME']}")
        os.environ["DATABASE_URL"] = database.geturl()
        try:
            yield Path(folder)
        finally:
            os.environ["DATABASE_URL"] = server


def command(*arguments: str) -> tuple[float, str]:
    return run_timed([*MANAGE, *arguments])


def write_notes(folder: Path, notes: Sequence[str]) -> Path:
    folder.mkdir()
    for number, note in enumerate(notes):
        (folder / f"{folder.name} {number}.md").write_text(note, encoding="utf-8")
    return folder
