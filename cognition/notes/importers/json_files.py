"""JSON and JSON Lines. The shape of each value tells which app wrote it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from cognition.notes.importers import chatgpt, day_one, keep, limits, records
from cognition.notes.importers.json_reader import JsonReader
from cognition.notes.importers.notes import Document, Note, Options
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.words import is_one_of

APPS = (chatgpt, day_one, keep)


def read(document: Document) -> Iterator[Note]:
    top = next(document.parts)
    records.require_content(top)
    reader = JsonReader(chain([top], document.parts))
    plain = Records(document.options)
    from_an_app = False
    for line, size, value in _objects(reader):
        if app := next((app for app in APPS if app.recognises(value)), None):
            from_an_app = True
            try:
                yield from app.read(value, document.options)
            except (AttributeError, KeyError, TypeError) as error:
                message = gettext_noop("An entry is not as its app exports them (%(detail)s).")
                raise Problem(message, detail=repr(error)) from error
        else:
            plain.add(line, size, value)
    if not (from_an_app or plain.have_text):
        raise records.no_text_field()
    yield from _read_records(plain.found, document.options)


@dataclass
class Records:
    """They wait for the end of the file, since any date may settle the order of all."""

    options: Options
    found: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    size: int = 0
    have_text: bool = False

    def add(self, line: int, size: int, record: dict[str, Any]) -> None:
        self.found.append((line, record))
        self.size += size
        self.have_text = self.have_text or records.has_text_field(record, self.options)
        try:
            limits.check_count(len(self.found), limits.FILE_ENTRIES)
            limits.check_characters(self.size, limits.KEPT_CHARACTERS)
        except Problem:
            if self.have_text:
                raise
            raise records.no_text_field() from None


def _objects(reader: JsonReader) -> Iterator[tuple[int, int, dict[str, Any]]]:
    for line, size, outer in reader.values():
        if isinstance(outer, dict):
            inner = _unwrapped(outer)
            yield from ((line, size // len(inner), value) for value in inner)


def _unwrapped(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The value itself, or the entries that it wraps, as jrnl's JSON export does."""
    if not any(app.recognises(value) for app in APPS):
        for key, inner in value.items():
            is_wrapper = isinstance(inner, list) and is_one_of(key, "fields", "wrappers")
            if is_wrapper and (entries := [entry for entry in inner if isinstance(entry, dict)]):
                return entries
    return [value]


def _read_records(found: list[tuple[int, dict[str, Any]]], options: Options) -> Iterator[Note]:
    textless = [line for line, record in found if not records.has_text_field(record, options)]
    yield from records.read(found, options, "json")
    if textless:
        message = gettext_noop("Records without a key for their text: %(count)d, from here on.")
        yield Note("json", warnings=(Problem(message, count=len(textless)).on_line(textless[0]),))
