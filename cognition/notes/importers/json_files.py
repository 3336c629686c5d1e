"""JSON and JSON Lines. The shape of each value tells which app wrote it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from cognition.notes.importers import chatgpt, day_one, keep, records
from cognition.notes.importers.notes import Document, Note, Options
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.words import is_one_of

APPS = (chatgpt, day_one, keep)
CONTENT = re.compile(r"\S")


def read(document: Document) -> Iterator[Note]:
    records.require_content(document.text)
    plain: list[tuple[int, dict[str, Any]]] = []
    from_an_app = False
    values = ((line, v) for line, outer in _objects(document.text) for v in _unwrapped(outer))
    for line, value in values:
        if app := next((app for app in APPS if app.recognises(value)), None):
            from_an_app = True
            try:
                yield from app.read(value, document.options)
            except (AttributeError, KeyError, TypeError) as error:
                message = gettext_noop("An entry is not as its app exports them (%(detail)s).")
                raise Problem(message, detail=repr(error)) from error
        else:
            plain.append((line, value))
    if not (from_an_app or any(records.has_text_field(r, document.options) for _, r in plain)):
        raise records.no_text_field()
    yield from _read_records(plain, document.options)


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


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object and its line, from one array or from values that follow each other."""
    decoder = json.JSONDecoder(strict=False)
    end, line, counted = 0, 1, 0
    while start := CONTENT.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except ValueError as error:
            message = gettext_noop("It is not valid JSON: %(detail)s.")
            raise Problem(message, detail=error) from None
        values = value if isinstance(value, list) else [value]
        yield from ((line, item) for item in values if isinstance(item, dict))
