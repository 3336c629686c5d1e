"""Google Keep in Takeout: a JSON file for each note."""

from collections.abc import Iterator
from typing import Any

from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import written
from cognition.notes.importers.notes import Note, Options
from cognition.notes.importers.outline import Dialect


def recognises(value: dict[str, Any]) -> bool:
    return "userEditedTimestampUsec" in value or "createdTimestampUsec" in value


def read(kept: dict[str, Any], options: Options) -> Iterator[Note]:
    calendar = Calendar(options)
    created = str(kept.get("createdTimestampUsec") or "")
    edited_at = calendar.read(str(kept.get("userEditedTimestampUsec") or ""))
    # Older exports have only the time of the last edit, which is when that wording was written.
    written_at = calendar.read(created) or edited_at
    if kept.get("isTrashed"):
        yield Note("keep", key=created, edited_at=edited_at)
        return
    items = [f"- {item.get('text') or ''}" for item in kept.get("listContent") or ()]
    note = Note("keep", (), kept.get("title") or "", written_at, key=created, edited_at=edited_at)
    text = "\n".join([kept.get("textContent") or "", *items])
    tags = tuple(tag.get("name") or "" for tag in kept.get("labels") or ())
    yield written(note, text, calendar, dialect=Dialect.PLAIN, tags=tags)
