"""What an import has found so far, and how files and folders are named and told apart."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from cognition.models import Folder
from cognition.notes.exclusions import Vaults
from cognition.notes.importers import formats
from cognition.notes.importers.notes import Options, digest_of
from cognition.notes.importers.text import tidy
from cognition.notes.ingest.report import Remark, Report

KeptOut = dict[str, dict[str, int]]
"""For each excluded folder or file, the marks of its files, with how deep in it each lies."""


@dataclass(eq=False)
class Found:
    file: Path
    name: PurePosixPath
    """Its path from the folder that is imported."""
    options: Options
    stamp: str
    folder: Folder | None = None
    named: bool = False
    """Asked for by name, so it is a fault if it holds no notes."""
    uploaded: bool = False
    is_new: bool = False
    """No file was seen in its place before."""
    unedited: bool = False
    """It is as an earlier release read it, so whatever differs was misread then."""

    @property
    def folder_id(self) -> int | None:
        return self.folder.pk if self.folder else None

    @cached_property
    def place(self) -> str:
        return place_of(self.file)

    @cached_property
    def options_digest(self) -> str:
        return digest_of(repr(self.options))

    @cached_property
    def path(self) -> str:
        """As it is stored and shown."""
        return str(self.name) if self.uploaded else storable(self.file)


@dataclass
class Survey:
    folders: list[Folder]
    report: Report
    retry: bool
    """Whether to read again the files that failed, or that were read with other options."""
    found: dict[Path, Found] = field(default_factory=dict)
    evicted: dict[str, Path] = field(default_factory=dict)
    """By place, the files that iCloud has replaced with a placeholder."""
    unreachable: set[str] = field(default_factory=set)
    """The places of files that are listed but cannot be looked at. Their thoughts stay."""
    vaults: Vaults = field(default_factory=Vaults)
    complete: list[Folder] = field(default_factory=list)
    """Listed in full, so that a file which was not seen there is really gone."""
    missing: list[Folder] = field(default_factory=list)
    perhaps_moved: list[Folder] = field(default_factory=list)
    """Missing too, but no concern of this import unless their notes turn up in it."""
    altered: list[Folder] = field(default_factory=list)

    def __post_init__(self) -> None:
        # Before any folder is looked at, since a renamed one may turn up in another.
        self.kept_out: KeptOut = {}
        for folder in self.folders:
            for name, marks in folder.kept_out.items():
                self.kept_out[name] = self.kept_out.get(name, {}) | marks

    def above(self, path: Path) -> list[Folder]:
        """The remembered folders that hold this path, outermost first."""
        holders = (folder for folder in self.folders if path.is_relative_to(folder.path))
        return sorted(holders, key=lambda folder: len(folder.path))

    def cannot_open(self, path: Path | str, error: OSError) -> None:
        self.report.failures.append(Remark.of(storable(path), formats.cannot_open(error)))


def place_of(file: Path) -> str:
    return digest_of(str(file))


def version_in(stamp: str) -> int:
    return int(stamp.partition(":")[0] or 0)


def status_in(stamp: str) -> tuple[str, ...]:
    """The size and the modification time, which outlast a move and a copy to a new disk."""
    return tuple(stamp.split(":")[1:3])


def storable(path: Path | str) -> str:
    """A name whose bytes are no UTF-8 cannot go in the database as it is."""
    return os.fsencode(path).decode("utf-8", "replace")


def name_from(file: Path, root: Path) -> PurePosixPath:
    return PurePosixPath(tidy(storable(str(file).removeprefix(str(root)).lstrip(os.sep))))


def inode_of(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_dev}:{status.st_ino}"


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False
