"""Org files, as Logseq and Emacs write them. Each headline is read as an item of an outline."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from textwrap import dedent, indent

import orgparse

from cognition.notes.importers import days, markdown
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Document, Note
from cognition.notes.importers.outline import Dialect
from cognition.notes.importers.words import Fields

KEYWORD = re.compile(r"^[ \t]*#\+(\w+):(.*)$", re.MULTILINE)
COMMENT_OR_EXAMPLE = re.compile(r"^[ \t]*[#:](?: .*)?$", re.MULTILINE)
LINK = re.compile(r"\[\[([^\[\]]+)\]\[([^\[\]]+)\]\]")
BARE_LINK = re.compile(r"\[\[((?:https?|file):[^\[\]]+)\]\]")
CODE = re.compile(r"(?<![^\s(])([~=])(?=\S)([^\n~=]+)(?<=\S)\1(?!\w)")
ITALICS = re.compile(r"(?<![^\s(])/(?=\S)([^\n/]+)(?<=\S)/(?![\w/])")
STRUCK = re.compile(r"(?<![^\s(])\+(?=[^\s+\d])(?:[^\n+]|\n(?!\s*[\n+])){1,2000}(?<=\S)\+(?![\w+])")
TABLE = re.compile(r"(?:^[ \t]*\|.*\n?)+", re.MULTILINE)
TABLE_RULE = re.compile(r"\s*\|-")
DRAWER = re.compile(
    r"^[ \t]*:(?!PROPERTIES:|LOGBOOK:|END:)[A-Z]+:$((?s:.{0,5000}?))^[ \t]*:END:", re.M
)
COMMENTED = re.compile(r"(?:\[#.\] )?COMMENT\b")


def read(document: Document) -> Iterator[Note]:
    root = orgparse.loads(document.text)
    keywords = {key.lower(): value.strip() for key, value in KEYWORD.findall(document.text)}
    keywords["filetags"] = ",".join(re.split(r"[:\s]", keywords.get("filetags", "")))
    fields = Fields({**root.properties, **keywords})
    headlines = list(_uncommented(root))
    calendar = Calendar(document.options, [document.path.stem, *(h.heading for h in headlines)])
    named_by_day = calendar.read_name(document.path, document.daily_format) is not None
    parts = [_markdown(root.get_body(format="raw"))]
    for headline in headlines:
        is_section = headline.level == 1 and not named_by_day and bool(headline.children)
        parts.append(_item(headline, is_section))
    yield markdown.read_body(document, fields, "\n\n".join(parts), "org", Dialect.TYPED)


def _uncommented(parent: orgparse.node.OrgBaseNode) -> Iterator[orgparse.OrgNode]:
    for headline in parent.children:
        if not COMMENTED.match(headline.heading):
            yield headline
            yield from _uncommented(headline)


def _item(headline: orgparse.OrgNode, is_section: bool) -> str:
    tags = "".join(f" #{tag}" for tag in sorted(headline.shallow_tags))
    text = _markdown(headline.get_heading(format="raw"))
    body = _markdown(dedent(headline.get_body(format="raw")))
    if is_section:
        return f"# {text}\n\n{body}"
    created = days.DAY.search(Fields(headline.properties).first("created"))
    day = f"{created['day']}\n\n  " if created else ""
    item = f"- {day}{text}{tags}\n\n{indent(body, '  ')}"
    return indent(item, "  " * (headline.level - 1))


def _markdown(text: str) -> str:
    text = COMMENT_OR_EXAMPLE.sub("", KEYWORD.sub("", DRAWER.sub(r"\1", text)))
    text = BARE_LINK.sub(r"\1", LINK.sub(r"\2", text))
    text = STRUCK.sub("", TABLE.sub(_table, text))
    return ITALICS.sub(r"\1", CODE.sub(r"`\2`", text))


def _table(table: re.Match[str]) -> str:
    """Only a rule below the first row makes that row a header."""
    lines = [line.strip() for line in table[0].splitlines()]
    lines = list(dropwhile(TABLE_RULE.match, lines))
    rows = [line for line in lines if not TABLE_RULE.match(line)]
    columns = max((row.rstrip("|").count("|") for row in rows), default=0)
    has_header = len(rows) > 1 and TABLE_RULE.match(lines[1])
    header = rows.pop(0) if has_header else "| " * columns + "|"
    return "\n".join(["", header, "|-" * columns + "|", *rows, "", ""])
