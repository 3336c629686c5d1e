"""What all formats share: from a text and its fields to a note."""

import re
from dataclasses import replace
from datetime import datetime

from cognition.notes.importers import privacy
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Note, Passage
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.text import has_words, label, labels, tidy
from cognition.notes.importers.words import Fields


def written(
    note: Note,
    text: str,
    calendar: Calendar,
    *,
    dialect: Dialect = Dialect.TYPED,
    tags: tuple[str, ...] = (),
    quoted: bool = False,
) -> Note:
    """An entry of an export with its passages. One that is all title says that much."""
    title = label(note.title)
    base = Passage("", (title,) if title else (), (), quoted, note.written_at, labels(tags))
    outline = Outline(
        tidy(text), calendar, dialect=dialect, base=base, one_day=bool(note.written_at)
    )
    title = title or next(iter(outline.headings), "")
    passages = outline.passages
    if not passages and has_words(title):
        passages, title = (replace(base, text=title, headings=()),), ""
    note = replace(note, title=title, passages=passages)
    mark = privacy.mark_in_tags(tags) or privacy.mark_in_text(f"{title}\n{tidy(text)}")
    return privacy.kept_out(note, mark) if mark else note


def tags_of(fields: Fields) -> tuple[str, ...]:
    parts = (part for value in fields.all("tags") for part in re.split(r"[,;|]|\s(?=#)", value))
    return labels(part.strip(" #[]\"'") for part in parts)


def project_of(fields: Fields) -> str:
    return label(fields.first("project").strip("[]").split("|")[0])


def entry_at(moment: datetime | None) -> str:
    return str(int(moment.timestamp())) if moment else ""
