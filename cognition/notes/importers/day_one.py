"""Day One's JSON export: a journal of Markdown entries."""

import re
from collections.abc import Iterator
from typing import Any

from cognition.notes.importers import privacy
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import written
from cognition.notes.importers.notes import Note, Options

# The app makes a heading of whatever is typed first. A word or two are only a title.
FIRST_LINE = re.compile(r"#+(?: +\S+){3}")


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
        text, tags = entry.get("text") or "", tuple(entry.get("tags") or ())
        opens = bool(FIRST_LINE.match(text))
        note = written(note, text, calendar, tags=tags, opens_with_title=opens)
        mark = privacy.mark_in_record(entry)
        yield privacy.kept_out(note, mark) if mark else note
