"""Rows of a table and JSON records: a text, with its date, tags and project when it has them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from cognition.notes.importers import privacy, prompts
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.entries import entry_at, project_of, tags_of, written
from cognition.notes.importers.notes import Note, Options
from cognition.notes.importers.problems import NotNotes, Problem, gettext_noop
from cognition.notes.importers.words import Fields, fold, is_one_of, words


def has_text_field(names: Iterable[str], options: Options) -> bool:
    return not {fold(name) for name in names}.isdisjoint(_text_names(options))


def _text_names(options: Options) -> tuple[str, ...]:
    named = (fold(options.text_column),) if options.text_column else ()
    return named + words("fields", "text")


def no_text_field() -> NotNotes:
    message = gettext_noop(
        "It has no column or key named content, text, note, contenido, texto or nota. "
        "Name the one that holds the text with --text-column."
    )
    return NotNotes(message)


def require_content(text: str) -> None:
    """An export that failed leaves an empty file, which must not pass for an emptied journal."""
    if not text.strip():
        raise NotNotes(gettext_noop("It is empty."))


def read(
    records: Iterable[tuple[int, Mapping[str, object]]], options: Options, name: str
) -> Iterator[Note]:
    """Each record comes with the line that it starts on."""
    rows = [(line, Fields(record)) for line, record in records]
    calendar = Calendar(options, (day for _, fields in rows for day in _days(fields)))
    for line, fields in rows:
        try:
            yield _note(fields, calendar, options, name)
        except Problem as problem:
            raise problem.on_line(line) from None


def _note(fields: Fields, calendar: Calendar, options: Options, name: str) -> Note:
    voice, text = fields.first("voice"), _text(fields, options)
    if is_one_of(voice, "values", "machine") or not (text or fields.first("title")):
        return Note(name)
    written_at, warnings = calendar.read_field(*_moments(fields))
    note = Note(
        name,
        title=fields.first("title"),
        written_at=written_at,
        project=project_of(fields),
        entry=entry_at(written_at),
        warnings=warnings,
    )
    quoted = is_one_of(voice, "values", "quoted")
    # jrnl, whose entries can be starred, takes the first sentence for the title.
    opens = "starred" in fields.values
    note = written(
        note, text, calendar, tags=tags_of(fields), quoted=quoted, opens_with_title=opens
    )
    if is_one_of(voice, "values", "prompting"):
        note = replace(note, passages=tuple(prompts.own_words(note.passages)))
    mark = privacy.mark_in_record(fields.values)
    return privacy.kept_out(note, mark) if mark else note


def _text(fields: Fields, options: Options) -> str:
    """From the first of its text fields that is filled in."""
    values = (fields.values.get(name) for name in _text_names(options))
    text = next((value for value in values if value), "")
    if isinstance(text, list | dict):
        raise NotNotes(gettext_noop("The text of a record is a list or an object."))
    return str(text).strip()


def _days(fields: Fields) -> list[str]:
    return [*fields.all("date"), *fields.all("created"), *fields.all("day")]


def _moments(fields: Fields) -> Iterator[str]:
    time = fields.first("time")
    for day in _days(fields):
        yield f"{day} {time}" if ":" in time and ":" not in day and not day.isdigit() else day
