"""Plain text: paragraphs and lists, or a jrnl journal when it starts with a time."""

import re
from collections.abc import Iterator

from cognition.notes.importers import front_matter, jrnl, markdown
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Document, Note
from cognition.notes.importers.outline import Dialect

SHORT_LINE = re.compile(r"^(?=.*\d{4}).{8,45}$", re.MULTILINE)


def read(document: Document) -> Iterator[Note]:
    if jrnl.recognises(document):
        yield from jrnl.read(document)
        return
    fields, body = front_matter.split(document.text)
    calendar = Calendar(document.options, SHORT_LINE.findall(body))

    def as_heading(line: re.Match[str]) -> str:
        """A diary kept in one file has each day on a line of its own."""
        return f"## {line[0]}" if calendar.read(line[0].rstrip(": ")) else line[0]

    body = SHORT_LINE.sub(as_heading, body)
    yield markdown.read_body(document, fields, body, "text", Dialect.PLAIN)
