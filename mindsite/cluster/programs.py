"""Programs that are installed from conda-forge on first use."""

import asyncio
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mindsite.cluster.locks import locked
from mindsite.errors import CannotOpen, first_line
from mindsite.folders import programs_cache

MAJOR_VERSION = 18
"""A data folder opens only with the major version that made it."""


@dataclass(frozen=True)
class Program:
    title: str
    folder: str
    way_out: str
    """What to do instead, when it cannot be installed."""

    @property
    def prefix(self) -> Path:
        return programs_cache() / self.folder

    @property
    def _complete(self) -> Path:
        """The packages record their own path, so a marker stands in for an atomic rename."""
        return self.prefix / "complete"

    def is_installed(self) -> bool:
        return self._complete.exists()

    def ensure(self, packages: Sequence[str]) -> None:
        if self.is_installed():
            return
        with _readable_by_all():
            self.prefix.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.prefix.with_suffix(".lock")):
                if not self.is_installed():
                    self._install(packages)
                    self._complete.touch()

    def _install(self, packages: Sequence[str]) -> None:
        print(f"Installing {self.title}, once, in {self.prefix}", file=sys.stderr)
        downloads = self.prefix.with_suffix(".downloads")
        for leftover in (self.prefix, downloads):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            asyncio.run(install_packages(packages, self.prefix, downloads))
        except Exception as error:  # rattler's errors share no base class.
            raise CannotOpen(
                f"{self.title} could not be installed ({first_line(error)}); check the connection "
                f"and the free disk space, or {self.way_out}."
            ) from error
        finally:
            shutil.rmtree(downloads, ignore_errors=True)


POSTGRESQL = Program(
    f"PostgreSQL {MAJOR_VERSION}",
    f"postgresql-{MAJOR_VERSION}",
    "set DATABASE_URL to a server of your own",
)
PACKAGES = (f"postgresql {MAJOR_VERSION}.*", "pgvector >=0.8")


def installed_programs() -> Path:
    """The folder that holds `initdb` and `pg_ctl`."""
    POSTGRESQL.ensure(PACKAGES)
    return POSTGRESQL.prefix / "bin"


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
