"""CSV and TSV: a thought in each row, under a header that names the column of the text."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from cognition.notes.importers import limits, records
from cognition.notes.importers.notes import Document, Note, Options
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.words import Fields

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 20

csv.field_size_limit(limits.NOTE_BYTES)


def read(document: Document) -> Iterator[Note]:
    records.require_content(document.text)
    delimiter, header_line, header = _find_header(document)
    try:
        lines = list(_rows(document.text, delimiter))
    except Problem:
        if delimiter != "\t":
            raise
        # Tab-separated values need no quoting, so a quotation mark may be the writer's own.
        lines = list(enumerate((row.split("\t") for row in document.text.split("\n")), start=1))
    rows = [
        (line, _record(header, cells, delimiter, line))
        for line, cells in lines
        if line > header_line and cells != header
    ]
    yield from records.read(rows, document.options, "csv")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        message = gettext_noop("A quotation mark is out of place or never closed (%(detail)s).")
        raise Problem(message, detail=error).on_line(line) from None


def _find_header(document: Document) -> tuple[str, int, list[str]]:
    """The row near the top, and the delimiter, that give the most names we know."""
    found = []
    for delimiter in DELIMITERS:
        # The wrong delimiter trips over the quotation marks.
        with suppress(Problem):
            for line, cells in islice(_rows(document.text, delimiter), ROWS_ABOVE_HEADER):
                if known := _known_names(cells, document.options):
                    found.append((known, delimiter, line, cells))
    if not found:
        raise records.no_text_field()
    return max(found, key=lambda header: (header[0], len(header[3])))[1:]


def _known_names(cells: list[str], options: Options) -> int:
    if not records.has_text_field(cells, options):
        return 0
    fields = Fields(dict.fromkeys(cells))
    return 1 + sum(
        fields.has(field) for field in ("date", "created", "day", "title", "tags", "project")
    )


def _record(header: list[str], cells: list[str], delimiter: str, line: int) -> dict[str, str]:
    if len(header) == 1:
        # A lone column is often typed by hand, with commas that separate nothing.
        return {header[0]: f"{delimiter} ".join(cells)}
    if any(cell.strip() for cell in cells[len(header) :]):
        message = gettext_noop(
            "The row has more cells than the header. "
            "Put quotation marks around a text that holds “%(delimiter)s”."
        )
        raise Problem(message, delimiter=delimiter).on_line(line)
    return dict(zip(header, cells, strict=False))
