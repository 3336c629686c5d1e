"""CSV and TSV: a thought in each row, under a header that names the column of the text."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from cognition.notes.importers import limits, records
from cognition.notes.importers.notes import Document, Note, Options
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.words import Fields

DELIMITERS = ",;\t|"
ROWS_ABOVE_HEADER = 20
LINE = re.compile(r"[^\n]*\n|[^\n]+")

Row = tuple[int, list[str]]

csv.field_size_limit(limits.NOTE_BYTES)


def read(document: Document) -> Iterator[Note]:
    # Before its size, since a large table of something else is no fault.
    top = next(document.parts)
    records.require_content(top)
    delimiter, header_line, header = _find_header(top, document.options)
    lines = _filled_rows(_whole(chain([top], document.parts)), delimiter)
    limits.check_count(len(lines) - 1, limits.FILE_ENTRIES)
    rows = (
        (line, _record(header, cells, delimiter, line))
        for line, cells in lines
        if line > header_line and cells != header
    )
    yield from records.read(rows, document.options, "csv")


def _filled_rows(text: str, delimiter: str) -> list[Row]:
    try:
        return _counted(_rows(text, delimiter))
    except Problem:
        if delimiter != "\t":
            raise
        # Tab-separated values need no quoting, so a quotation mark may be the writer's own.
        return _counted(enumerate((row.split("\t") for row in text.split("\n")), start=1))


def _whole(parts: Iterable[str]) -> str:
    kept: list[str] = []
    for part in parts:
        kept.append(part)
        limits.check_characters(sum(map(len, kept)), limits.KEPT_CHARACTERS)
    return "".join(kept)


def _counted(rows: Iterable[Row]) -> list[Row]:
    """Those that hold anything, and no more than it takes to see that they are too many."""
    filled = (row for row in rows if any(row[1]))
    return list(islice(filled, limits.FILE_ENTRIES + 2))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = (line[0] for line in LINE.finditer(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        message = gettext_noop("A quotation mark is out of place or never closed (%(detail)s).")
        raise Problem(message, detail=error).on_line(line) from None


def _find_header(top: str, options: Options) -> tuple[str, int, list[str]]:
    """The row near the top, and the delimiter, that give the most names we know."""
    found = []
    for delimiter in DELIMITERS:
        # The wrong delimiter trips over the quotation marks.
        with suppress(Problem):
            for line, cells in islice(_rows(top, delimiter), ROWS_ABOVE_HEADER):
                if known := _known_names(cells, options):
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
