"""jrnl's journals: entries that each start with their time, in brackets or, of old, bare."""

import re
from collections.abc import Iterator
from datetime import datetime

from cognition.notes.importers import days
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import entry_at, written
from cognition.notes.importers.notes import Document, Note
from cognition.notes.importers.outline import Dialect
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.speakers import LABEL

START = re.compile(
    rf"^(?:\[(?P<stamp>[^\[\]\n]{{6,50}})\]|(?P<bare>[\w ,./-]{{6,45}}? {days.TIME}))(?: |$)",
    re.MULTILINE,
)
TAG = re.compile(r"(?<!\S)@([\w/-]+)")
STAR = re.compile(r"\A(.*) \*[ \t]*$", re.MULTILINE)


def recognises(document: Document) -> bool:
    """A diary that gives some of its days a line of their own is plain text."""
    text = document.text.lstrip()
    if not (start := START.match(text)):
        return False
    openings = (days.opening_day(line) for line in text.split("\n") if not START.match(line))
    if start["bare"] and any(opening and not opening[1] for opening in openings):
        return False
    return bool(_calendar(document).read(_time(start)))


def read(document: Document) -> Iterator[Note]:
    text = document.text
    calendar = _calendar(document)
    starts = list(_starts(text, calendar))
    if not starts and text.strip():
        message = gettext_noop(
            "No entry starts with a time such as [2024-03-09 10:30]. "
            "If the journal is encrypted, export it with jrnl --format txt."
        )
        raise Problem(message)
    bounds = [match.start() for match, _ in starts] + [len(text)]
    yield _entry(text[: bounds[0]], None, calendar)
    for (match, moment), end in zip(starts, bounds[1:], strict=True):
        is_a_chat = bool(days.CHAT_STAMP.match(text, match.start()))
        yield _entry(text[match.end() : end], moment, calendar, quoted=is_a_chat)


def _time(start: re.Match[str]) -> str:
    return start["stamp"] or start["bare"]


def _form(start: re.Match[str]) -> str:
    """The same for all the times that one setting of jrnl writes."""
    day = re.sub(days.TIME, lambda time: ":" * time[0].count(":"), _time(start))
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", lambda n: "Y" if len(n[0]) > 2 else "9", day))


def _calendar(document: Document) -> Calendar:
    found = [start for start in START.finditer(document.text) if re.search(r"\d", start[0])]
    return Calendar(document.options, [_time(s) for s in found if _form(s) == _form(found[0])])


def _starts(text: str, calendar: Calendar) -> Iterator[tuple[re.Match[str], datetime]]:
    """A line pasted from a chat or a log starts with a time too, but not as the journal's do."""
    form, last = "", None
    is_spaced = any(text.endswith("\n\n", 0, start.start()) for start in START.finditer(text))
    for start in START.finditer(text):
        is_alike = _form(start) == form or not last
        try:
            moment = calendar.read(_time(start))
        except Problem:
            if is_alike:
                raise
            continue
        if not moment:
            continue
        goes_back = bool(last and moment < last)
        is_message = bool(LABEL.match(text[start.end() : start.end() + 80]))
        is_apart = text.endswith("\n\n", 0, start.start())
        if is_alike:
            is_entry = is_apart or not (goes_back and (is_message or is_spaced))
        else:
            is_entry = is_apart and not (goes_back or is_message)
        if is_entry:
            form, last = form or _form(start), moment
            yield start, moment


def _entry(text: str, moment: datetime | None, calendar: Calendar, *, quoted: bool = False) -> Note:
    note = Note("jrnl", written_at=moment, entry=entry_at(moment))
    tags = tuple(TAG.findall(text))
    text = TAG.sub(r"\1", STAR.sub(r"\1", text))
    return written(note, text, calendar, dialect=Dialect.PLAIN, tags=tags, quoted=quoted)
