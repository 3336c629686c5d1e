"""Day One's JSON export: a journal of Markdown entries."""

from collections.abc import Iterator
from typing import Any

from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import written
from cognition.notes.importers.notes import Note, Options


def recognises(value: dict[str, Any]) -> bool:
    entries = value.get("entries")
    return isinstance(entries, list) and "metadata" in value


def read(journal: dict[str, Any], options: Options) -> Iterator[Note]:
    for entry in journal["entries"]:
        calendar = Calendar(options)
        written_at, warnings = calendar.read_field(entry.get("creationDate") or "")
        note = Note(
            "day-one",
            written_at=written_at,
            key=entry.get("uuid") or "",
            edited_at=calendar.read(entry.get("modifiedDate") or ""),
            warnings=warnings,
        )
        yield written(note, entry.get("text") or "", calendar, tags=tuple(entry.get("tags") or ()))
