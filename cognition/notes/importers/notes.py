"""What every importer is given, and what it gives."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import cached_property
from pathlib import PurePosixPath

from cognition.notes.importers.problems import Problem

VERSION = 2
"""Raised when the same file would give other passages, so that files are read again."""

GENERATOR = "Synthetic Mind"
"""Marks what `export` wrote, so that the mind never takes its own words for evidence."""

LEAD_IN_ENDINGS = (":", "…", "...", ",")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


@dataclass(frozen=True)
class Options:
    project: str = ""
    exclude: tuple[str, ...] = ()
    date_order: str = ""
    text_column: str = ""
    zone: tzinfo = UTC
    """The time zone of dates that name none."""


@dataclass(frozen=True)
class Document:
    """A file's text, under its path from the folder or archive that it came in."""

    path: PurePosixPath
    parts: Iterator[str]
    """An importer reads either these, once, or `text`."""
    options: Options = Options()
    daily_format: str = ""
    """How the vault that it is in names its daily notes."""

    @cached_property
    def text(self) -> str:
        return "".join(self.parts)


@dataclass(frozen=True)
class Passage:
    text: str
    headings: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    """What a list item continues, such as "Never:", outermost first."""
    quoted: bool = False
    written_at: datetime | None = None
    tags: tuple[str, ...] = ()
    links: tuple[str, ...] = ()

    @property
    def heading_path(self) -> tuple[str, ...]:
        return self.headings + self.lead_ins


@dataclass(frozen=True)
class DecisionRecord:
    """A problem, and the decision that solved it when there is one."""

    title: str
    problem: tuple[Passage, ...]
    decision: tuple[Passage, ...]
    decided: bool
    """False too while the decision is only proposed, or was rejected."""
    accepted: bool
    """Its status says so. With none, it must be numbered or worded as a record is."""
    ended: bool
    superseded: bool
    names: tuple[str, ...]
    """Hashes of what other records may call it. The next two are what it calls them."""
    successors: tuple[str, ...]
    predecessors: tuple[str, ...]


@dataclass(frozen=True)
class Note:
    """A file of notes, or one entry of a journal or an export."""

    format: str
    passages: tuple[Passage, ...] = ()
    title: str = ""
    written_at: datetime | None = None
    project: str = ""
    key: str = ""
    """The id that its app gave it, the same in every export."""
    entry: str = ""
    """Tells it from the other notes of its file."""
    edited_at: datetime | None = None
    private: bool = False
    record: DecisionRecord | None = None
    warnings: tuple[Problem, ...] = ()
    member: str = ""
    """Its path inside the archive that it came in."""
    folders: tuple[str, ...] = ()
    """Those of that path, without one that wraps the whole archive."""

    @cached_property
    def digest(self) -> str:
        """The same for a copy, wherever it is kept."""
        day = self.written_at and self.written_at.timestamp()
        said = [(passage.text, passage.heading_path, passage.quoted) for passage in self.passages]
        return digest_of(day, said)


Importer = Callable[[Document], Iterable[Note]]


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
