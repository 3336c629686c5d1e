"""Markdown and plain text, as Obsidian, Logseq and any editor write them."""

import re
from collections.abc import Iterator

from cognition.notes.importers import decisions, front_matter
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import project_of, tags_of
from cognition.notes.importers.notes import GENERATOR, Document, Note, Passage
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.problems import NotNotes, gettext_noop
from cognition.notes.importers.text import label
from cognition.notes.importers.words import Fields, is_one_of

HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
LABELLED = re.compile(r"^(?:[-*] )?[*_]*(date|fecha|status|estado)[*_]*:[*_]*(.+)$", re.I | re.M)
HEAD_LINES = 12


def read(document: Document) -> Iterator[Note]:
    fields, body = front_matter.split(document.text)
    yield read_body(document, fields, body, "markdown", Dialect.MARKDOWN)


def read_body(document: Document, fields: Fields, body: str, name: str, dialect: Dialect) -> Note:
    if fields.first("generator") == GENERATOR or body.startswith(f"<!-- {GENERATOR}"):
        raise NotNotes(gettext_noop("It was exported from a mind."))
    if fields.has("drawing"):
        raise NotNotes(gettext_noop("It is a drawing."))
    labelled, body = _labelled_lines(body)
    written = fields.first("date") or labelled.first("date")
    calendar = Calendar(document.options, [written, document.path.stem, *HEADING.findall(body)])
    written_at, warnings = calendar.read_field(written)
    title = label(fields.first("title"))
    named_day = None if written_at else calendar.read_name(document.path)
    written_at = written_at or named_day or calendar.read_heading(title)
    tags = tags_of(fields)
    # Obsidian's web clipper tags the pages that it saves.
    quoted = "clippings" in tags or is_one_of(fields.first("voice"), "values", "quoted")
    base = Passage("", quoted=quoted, written_at=written_at, tags=tags)
    outline = Outline(body, calendar, dialect=dialect, base=base, one_day=bool(named_day))
    title = title or _top_heading(outline) or label(document.path.stem)
    status = fields.first("status") or labelled.first("status")
    return Note(
        name,
        outline.passages,
        title,
        written_at,
        project_of(fields),
        record=decisions.find_record(title, status, outline.passages),
        warnings=() if written_at else warnings,
    )


def _top_heading(outline: Outline) -> str:
    """The heading that every passage is under, if there is one."""
    tops = {passage.headings[:1] for passage in outline.passages}
    return "".join(tops.pop()) if len(tops) == 1 else ""


def _labelled_lines(body: str) -> tuple[Fields, str]:
    """Lines near the top such as "Date: 2024-05-20" describe the note; they are no thoughts."""
    lines = body.split("\n", HEAD_LINES)
    values: dict[str, str] = {}
    for number, line in enumerate(lines[:HEAD_LINES]):
        if (match := LABELLED.match(line)) and len(match[2].split()) <= 6:
            values.setdefault(match[1], match[2])
            lines[number] = ""
    return Fields(values), "\n".join(lines)
