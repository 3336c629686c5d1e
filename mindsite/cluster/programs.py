"""PostgreSQL and pgvector, installed from conda-forge on first use."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mindsite.cluster.locks import locked
from mindsite.errors import CannotOpen, first_line
from mindsite.folders import programs_cache

MAJOR_VERSION = 18
"""A data folder opens only with the major version that made it."""

PACKAGES = (f"postgresql {MAJOR_VERSION}.*", "pgvector >=0.8")


def installed_programs() -> Path:
    """The folder that holds `initdb` and `pg_ctl`."""
    prefix = programs_cache() / f"postgresql-{MAJOR_VERSION}"
    # The packages record their own path, so a marker stands in for an atomic rename.
    complete = prefix / "complete"
    if not complete.exists():
        with _readable_by_all():
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with locked(prefix.with_suffix(".lock")):
                if not complete.exists():
                    _install(prefix)
                    complete.touch()
    return prefix / "bin"


def _install(prefix: Path) -> None:
    print(f"Installing PostgreSQL {MAJOR_VERSION}, once, in {prefix}", file=sys.stderr)
    downloads = prefix.with_suffix(".downloads")
    for leftover in (prefix, downloads):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        asyncio.run(install_packages(PACKAGES, prefix, downloads))
    except Exception as error:  # rattler's errors share no base class.
        raise CannotOpen(
            f"PostgreSQL could not be installed ({first_line(error)}); check the connection "
            "and the free disk space, or set DATABASE_URL to a server of your own."
        ) from error
    finally:
        shutil.rmtree(downloads, ignore_errors=True)


async def install_packages(packages: Sequence[str], prefix: Path, downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    progress = sys.stderr.isatty()
    records = await solve(
        ["conda-forge"],
        packages,
        gateway=Gateway(cache_dir=downloads / "index", show_progress=progress),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=progress)


@contextmanager
def _readable_by_all() -> Iterator[None]:
    """Under root the server runs as another user, who must be able to run what is installed."""
    previous = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(previous)
