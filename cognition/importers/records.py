"""Rows of a table and JSON records: a text, with its date, tags and project when it has them."""

from collections.abc import Iterator, Mapping, Sequence

from cognition.importers.dates import Calendar
from cognition.importers.entries import entry_at, project_of, tags_of, written
from cognition.importers.notes import Note, Options
from cognition.importers.problems import NotNotes, Problem, gettext_noop
from cognition.importers.words import Fields, fold, is_one_of, words


def text_field(names: Sequence[str], options: Options) -> str | None:
    """Which of these columns or keys holds the text."""
    wanted = (fold(options.text_column),) if options.text_column else ()
    present = {fold(name) for name in names}
    return next((name for name in wanted + words("fields", "text") if name in present), None)


def no_text_field() -> NotNotes:
    message = gettext_noop(
        "It has no column or key named content, text, note, contenido, texto or nota. "
        "Name the one that holds the text with --text-column."
    )
    return NotNotes(message)


def read(
    records: Sequence[tuple[int, Mapping[str, object]]], options: Options, name: str
) -> Iterator[Note]:
    """Each record comes with the line that it starts on."""
    rows = [(line, Fields(record)) for line, record in records]
    calendar = Calendar(options, (fields.first("date") for _, fields in rows))
    for line, fields in rows:
        try:
            yield _note(fields, calendar, options, name)
        except Problem as problem:
            raise problem.on_line(line) from None


def _note(fields: Fields, calendar: Calendar, options: Options, name: str) -> Note:
    voice = fields.first("voice")
    if is_one_of(voice, "values", "machine"):
        return Note(name)
    written_at, warnings = calendar.read_field(_moment(fields))
    note = Note(
        name,
        title=fields.first("title"),
        written_at=written_at,
        project=project_of(fields),
        entry=entry_at(written_at),
        private=fields.private,
        warnings=warnings,
    )
    text = fields.values.get(text_field(list(fields.values), options) or "")
    if isinstance(text, list | dict):
        raise NotNotes(gettext_noop("The text of a record is a list or an object."))
    quoted = is_one_of(voice, "values", "quoted")
    return written(note, str(text or "").strip(), calendar, tags=tags_of(fields), quoted=quoted)


def _moment(fields: Fields) -> str:
    day, time = fields.first("date"), fields.first("time")
    return f"{day} {time}" if ":" in time and ":" not in day and not day.isdigit() else day
