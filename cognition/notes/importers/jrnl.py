"""jrnl's journals: entries that each start with their time, in brackets or, of old, bare."""

import re
from collections.abc import Iterator
from datetime import datetime

from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import entry_at, written
from cognition.notes.importers.notes import Document, Note
from cognition.notes.importers.outline import Dialect
from cognition.notes.importers.problems import Problem, gettext_noop

START = re.compile(
    r"^(?:\[([^\[\]\n]{6,50})\]|(\d{1,4}[-./]\d\d?[-./]\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?))"
    r"(?: |$)",
    re.MULTILINE,
)
TAG = re.compile(r"(?<!\S)@([\w/-]+)")
STAR = re.compile(r"\A(.*) \*[ \t]*$", re.MULTILINE)


def recognises(document: Document) -> bool:
    start = START.match(document.text.lstrip())
    return bool(start and Calendar(document.options, _times(document)).read(start[1] or start[2]))


def read(document: Document) -> Iterator[Note]:
    text = document.text
    calendar = Calendar(document.options, _times(document))
    found = ((match, calendar.read(match[1] or match[2])) for match in START.finditer(text))
    starts = [(match, moment) for match, moment in found if moment]
    if not starts and text.strip():
        message = gettext_noop(
            "No entry starts with a time such as [2024-03-09 10:30]. "
            "If the journal is encrypted, export it with jrnl --format txt."
        )
        raise Problem(message)
    bounds = [match.start() for match, _ in starts] + [len(text)]
    yield _entry(text[: bounds[0]], None, calendar)
    for (match, moment), end in zip(starts, bounds[1:], strict=True):
        yield _entry(text[match.end() : end], moment, calendar)


def _times(document: Document) -> list[str]:
    return [bracketed or bare for bracketed, bare in START.findall(document.text)]


def _entry(text: str, moment: datetime | None, calendar: Calendar) -> Note:
    note = Note("jrnl", written_at=moment, entry=entry_at(moment))
    tags = tuple(TAG.findall(text))
    text = TAG.sub(r"\1", STAR.sub(r"\1", text))
    return written(note, text, calendar, dialect=Dialect.PLAIN, tags=tags)
