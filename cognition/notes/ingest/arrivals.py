"""From files to the notes that arrive in them."""

from dataclasses import dataclass, field
from datetime import UTC
from functools import cached_property
from pathlib import PurePosixPath

from cognition.domain import thoughts
from cognition.models import Source
from cognition.notes.importers import folders, formats
from cognition.notes.importers.notes import Note, digest_of
from cognition.notes.importers.problems import NotNotes
from cognition.notes.importers.text import has_words, label
from cognition.notes.ingest.report import Remark, Report
from cognition.notes.ingest.survey import Found, storable, version_in

WHOLE_FILES = ("markdown", "text", "org")
"""The formats in which a file is one note. The others are journals and exports."""


@dataclass(eq=False)
class Arrival:
    found: Found
    note: Note
    source: Source | None = None
    is_copy: bool = False
    """Another arrival, or another file, has the say over its source."""
    only_words: set[str] | None = None
    """When set, a new passage with any other word may be a forgotten one."""

    @property
    def is_whole_file(self) -> bool:
        return self.note.format in WHOLE_FILES

    @property
    def is_snapshot(self) -> bool:
        return self.found.uploaded or bool(self.note.member) or not self.is_whole_file

    @cached_property
    def relative_path(self) -> PurePosixPath:
        return PurePosixPath(self.note.member) if self.note.member else self.found.name

    @cached_property
    def slot(self) -> str:
        return digest_of(self.found.place, self.note.member, self.note.entry)

    @cached_property
    def name(self) -> str:
        own = self.relative_path.name if self.is_whole_file else self.note.entry
        return digest_of(own, self._named_project)

    @cached_property
    def key(self) -> str:
        return digest_of(self.note.format, str(self.note.key)) if self.note.key else ""

    @cached_property
    def digests(self) -> list[str]:
        return [thoughts.digest_of(passage.text) for passage in self.note.passages]

    @property
    def identity(self) -> dict[str, object]:
        """The fields by which a later import knows this note. None of them holds its text."""
        note = self.note
        return {
            "digest": note.digest,
            "slot": self.slot,
            "name": self.name,
            "key": self.key,
            "passages": len(note.passages),
            # In UTC, since a time that the clocks repeat equals none of another zone.
            "written_at": note.written_at and note.written_at.astimezone(UTC),
            "edited_at": note.edited_at,
            "zone": str(self.found.options.zone),
            "snapshot": self.is_snapshot,
            "version": version_in(self.found.stamp),
        }

    @cached_property
    def _named_project(self) -> str:
        named = (self.note.project, self.found.options.project)
        return next(filter(has_words, named), "") or folders.project_among(
            (*self.found.name.parts[:-1], *self.note.folders)
        )

    @cached_property
    def project(self) -> str:
        """From the note, the option, the folders that it is in, or the folder that is imported."""
        found = self.found
        on_top = found.folder and len(found.name.parts) == 1 and not self.is_snapshot
        if self._named_project or found.uploaded or not (on_top or self.note.record):
            return label(self._named_project)
        return label(storable(folders.project_around(found.file, climb=bool(self.note.record))))


@dataclass(eq=False)
class ReadFile:
    found: Found
    arrivals: list[Arrival] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """The members of an archive that gave a problem, or "" for the file itself."""

    def may_still_hold(self, member: str) -> bool:
        """A note that could not be read this time may well be there still."""
        return bool({"", member, *map(str, PurePosixPath(member).parents)} & self.unread)


def read(found: Found, report: Report) -> ReadFile:
    file = ReadFile(found)
    report.files += 1
    for item in formats.read_file(found.file, found.name, found.options):
        name = f"{found.path}/{item.member}" if item.member else found.path
        if isinstance(item, Note):
            file.arrivals.append(Arrival(found, item))
            report.private += item.private
            report.warnings += [Remark.of(name, warning) for warning in item.warnings]
        else:
            file.unread.add(item.member)
            no_fault = isinstance(item.problem, NotNotes) and (item.member or not found.named)
            (report.skipped if no_fault else report.failures).append(Remark.of(name, item.problem))
    return file
