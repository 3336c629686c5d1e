"""What all formats share: from a text and its fields to a note."""

import re
from dataclasses import replace
from datetime import datetime

from cognition.notes.importers import privacy
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Note, Passage
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.text import has_words, is_sentence, label, labels, pieces, tidy
from cognition.notes.importers.words import Fields


def written(
    note: Note,
    text: str,
    calendar: Calendar,
    *,
    dialect: Dialect = Dialect.TYPED,
    tags: tuple[str, ...] = (),
    quoted: bool = False,
    opens_with_title: bool = False,
) -> Note:
    """An entry of an export with its passages.

    Its title is one of them when it is a sentence, all there is, or the entry's own first words.
    """
    title = label(note.title)
    base = Passage("", (title,) if title else (), (), quoted, note.written_at, labels(tags))
    outline = Outline(
        tidy(text), calendar, dialect=dialect, base=base, one_day=bool(note.written_at)
    )
    title = title or next(iter(outline.headings), "")
    passages = outline.passages
    if not passages and has_words(title):
        passages, title = (replace(base, text=title, headings=()),), ""
    elif (opens_with_title or is_sentence(title)) and has_words(title):
        said = " ".join(tidy(note.title).split()) or title
        if not " ".join(passages[0].text.split()).startswith(said.rstrip(".…")):
            passages = (*(replace(base, text=s, headings=()) for s in pieces(said)), *passages)
    warnings = note.warnings + outline.warnings
    note = replace(note, title=title, passages=passages, warnings=warnings)
    mark = privacy.mark_in_tags(tags) or privacy.mark_in_text(f"{title}\n{tidy(text)}")
    return privacy.kept_out(note, mark) if mark else note


def tags_of(fields: Fields) -> tuple[str, ...]:
    parts = (part for value in fields.all("tags") for part in re.split(r"[,;|]|\s(?=#)", value))
    return labels(part.strip(" #[]\"'") for part in parts)


def project_of(fields: Fields) -> str:
    return label(fields.first("project").strip("[]").split("|")[0])


def entry_at(moment: datetime | None) -> str:
    return str(int(moment.timestamp())) if moment else ""
