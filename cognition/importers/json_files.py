"""JSON and JSON Lines. The shape of each value tells which app wrote it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from cognition.importers import chatgpt, day_one, keep, records
from cognition.importers.notes import Document, Note
from cognition.importers.problems import Problem, gettext_noop

APPS = (chatgpt, day_one, keep)
CONTENT = re.compile(r"\S")


def read(document: Document) -> Iterator[Note]:
    plain, understood = [], not document.text.strip()
    for line, value in _objects(document.text):
        if app := next((app for app in APPS if app.recognises(value)), None):
            understood = True
            try:
                yield from app.read(value, document.options)
            except (AttributeError, KeyError, TypeError) as error:
                message = gettext_noop("An entry is not as its app exports them (%(detail)s).")
                raise Problem(message, detail=repr(error)) from error
        else:
            plain.extend((line, record) for record in _records(value, document))
    if not plain and not understood:
        raise records.no_text_field()
    yield from records.read(plain, document.options, "json")


def _records(value: dict[str, Any], document: Document) -> list[dict[str, Any]]:
    """The value itself, or the entries that it wraps, as jrnl's JSON export does."""
    entries = value.get("entries")
    found = entries if isinstance(entries, list) else [value]
    options = document.options
    return [r for r in found if isinstance(r, dict) and records.text_field(list(r), options)]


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
