"""Markdown and plain text, as Obsidian, Logseq and any editor write them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from cognition.notes.importers import days, decisions, front_matter, highlights
from cognition.notes.importers.dates import Calendar, own_name
from cognition.notes.importers.entries import project_of, tags_of
from cognition.notes.importers.notes import GENERATOR, Document, Note, Passage
from cognition.notes.importers.outline import Dialect, Outline, dated_lines
from cognition.notes.importers.problems import NotNotes, Problem, gettext_noop
from cognition.notes.importers.text import label
from cognition.notes.importers.words import Fields, fold, is_one_of, words

HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
LABELLED = re.compile(r"^(?:[-*] )?[*_]*([^\W\d_][\w ]{1,20}?)[*_]*::?[*_]*(.+)$")
HEAD_LINES = 12
DRAWING = re.compile(
    r"^==⚠ .*|^(?:%%\s*)?#+ (?:Excalidraw Data|Text Elements|Drawing)$(?s:.*)", re.MULTILINE
)


def read(document: Document) -> Iterator[Note]:
    fields, body = front_matter.split(document.text)
    is_drawing = fields.has("drawing")
    body = DRAWING.sub("", body) if is_drawing else body
    note = read_body(document, fields, body, "markdown", Dialect.MARKDOWN)
    if is_drawing and not note.passages:
        raise NotNotes(gettext_noop("It is a drawing."))
    yield note


def read_body(document: Document, fields: Fields, body: str, name: str, dialect: Dialect) -> Note:
    if fields.first("generator") == GENERATOR or body.startswith(f"<!-- {GENERATOR}"):
        raise NotNotes(gettext_noop("It was exported from a mind."))
    labelled, body = _labelled_lines(body)
    fields = Fields(labelled | fields.values)
    written = [*fields.all("date"), *fields.all("created"), *fields.all("day")]
    evident = [*written, document.path.stem, *HEADING.findall(body), *dated_lines(body)]
    calendar = Calendar(document.options, evident)
    written_at, one_day, warnings = _date(document, fields, calendar)
    tags = tags_of(fields)
    # Obsidian's web clipper tags the pages that it saves.
    quoted = "clippings" in map(fold, tags) or is_one_of(fields.first("voice"), "values", "quoted")
    base = Passage("", quoted=quoted, written_at=written_at, tags=tags)
    outline = Outline(body, calendar, dialect=dialect, base=base, one_day=one_day)
    only_a_title = [
        replace(base, text=h) for h in outline.headings if len(days.DAY.sub("", h).split()) > 2
    ]
    said = outline.passages or (only_a_title if len(outline.headings) == 1 else ())
    passages = tuple(highlights.attribute(document, fields, said))
    title = label(fields.first("title")) or _top_heading(outline) or label(own_name(document.path))
    return Note(
        name,
        passages,
        title,
        written_at,
        project_of(fields),
        record=decisions.find_record(title, document.path.stem, fields, passages),
        warnings=(() if written_at else warnings) + outline.warnings,
    )


def _date(
    document: Document, fields: Fields, calendar: Calendar
) -> tuple[datetime | None, bool, tuple[Problem, ...]]:
    """The note's date, and whether its name makes it a note of that one day.

    Apps set `created` when a file is copied or synced, so a daily note's name outranks it.
    """
    stated, warnings = calendar.read_field(*fields.all("date"))
    if stated:
        return stated, False, ()
    created, doubts = calendar.read_field(*fields.all("created"), *fields.all("day"))
    try:
        named = calendar.read_name(document.path, document.daily_format)
    except Problem:
        if not created:
            raise
        named = None
    titled = None if named else calendar.read_heading(label(fields.first("title")))
    day = named or titled
    is_daily = document.path.name[0].isdigit() or days.DAY.match(document.path.name)
    if created and not (day and day.date() != created.date() and (is_daily or day < created)):
        return created, bool(named and named.date() == created.date()), ()
    return day, bool(named), warnings or doubts


def _top_heading(outline: Outline) -> str:
    """The heading that every passage is under, if there is one."""
    first = "".join(outline.headings[:1])
    tops = {passage.headings[:1] for passage in outline.passages if passage.text != first}
    return "".join(tops.pop()) if len(tops) == 1 else ""


def _labelled_lines(body: str) -> tuple[dict[str, object], str]:
    """Lines near the top such as "Date: 2024-05-20" describe the note; they are no thoughts."""
    lines = body.split("\n", HEAD_LINES)
    values: dict[str, object] = {}
    for number, line in enumerate(lines[:HEAD_LINES]):
        if (match := LABELLED.match(line)) and _describes(match[1], match[2].strip()):
            values.setdefault(fold(match[1]), match[2])
            lines[number] = ""
    return values, "\n".join(lines)


def _describes(key: str, value: str) -> bool:
    if any(is_one_of(key, "fields", field) for field in ("date", "created", "edited")):
        return bool(re.search(r"\d{4}|\d[-./]\d\d?[-./]\d", value)) and len(value.split()) <= 12
    if is_one_of(key, "fields", "status"):
        known = words("values", "undecided") + words("values", "decided")
        return fold(value).startswith(known) and len(value.split()) <= 6
    return is_one_of(key, "fields", "author") and len(value.split()) <= 6
