"""Plain text: paragraphs and lists, or a jrnl journal when it starts with a time."""

from collections.abc import Iterator

from cognition.notes.importers import front_matter, jrnl, markdown
from cognition.notes.importers.notes import Document, Note
from cognition.notes.importers.outline import Dialect


def read(document: Document) -> Iterator[Note]:
    if jrnl.recognises(document):
        yield from jrnl.read(document)
        return
    fields, body = front_matter.split(document.text)
    yield markdown.read_body(document, fields, body, "text", Dialect.PLAIN)
