"""The sizes past which input is refused. docs/importing.md lists them."""

from cognition.notes.importers.problems import Problem, gettext_noop

MB = 2**20

NOTE_BYTES = 8 * MB
EXPORT_BYTES = 512 * MB
VALUE_CHARACTERS = 32 * MB
"""Of one JSON value that is held whole, as a conversation or a Day One journal is."""
KEPT_CHARACTERS = 32 * MB
"""Of what stays in memory from one file: a table, records, or the owner's part of an export."""
FILE_ENTRIES = 60_000
FILE_PASSAGES = 200_000
TEXT_BLOCKS = 36_000
"""Of paragraphs, list items and cells in one text. Each takes some kilobytes while it is parsed."""
TEXT_LINES = 500_000
PARAGRAPH_SPANS = 200_000
"""Of line breaks, marks and the stretches of text between them."""
ARCHIVE_BYTES = 2048 * MB
ARCHIVE_RATIO = 200
ARCHIVE_SLACK = 16 * MB
ARCHIVE_FILES = 200_000
ARCHIVE_DEPTH = 2
FRONT_MATTER_CHARACTERS = 100_000
LIST_DEPTH = 40

PASSAGE_CHARACTERS = 4000
"""A longer paragraph is split, between sentences where it has any."""
LABEL_CHARACTERS = 200
"""Titles, headings, tags and links are cut to this."""
MOST_LABELS = 100
"""Of tags, and of links, on one passage."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        message = gettext_noop("It holds %(size)d MB; the limit is %(limit)d MB. Split it.")
        raise Problem(message, size=-(-size // MB), limit=limit // MB)


def check_characters(count: int, limit: int) -> None:
    if count > limit:
        message = gettext_noop("It holds over %(limit)d MB of text in one piece. Split it.")
        raise Problem(message, limit=limit // MB)


def check_lines(count: int) -> None:
    if count > TEXT_LINES:
        raise Problem(gettext_noop("It holds over %(limit)d lines. Split it."), limit=TEXT_LINES)


def check_count(count: int, limit: int) -> None:
    if count > limit:
        message = gettext_noop("It holds over %(limit)d paragraphs or entries. Split it.")
        raise Problem(message, limit=limit)
