"""Org files, as Logseq and Emacs write them. Each headline is read as an item of an outline."""

import re
from collections.abc import Iterator
from textwrap import dedent, indent

import orgparse

from cognition.notes.importers import markdown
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


def read(document: Document) -> Iterator[Note]:
    root = orgparse.loads(document.text)
    keywords = {key: value.strip(" :") for key, value in KEYWORD.findall(document.text)}
    fields = Fields({**root.properties, **keywords})
    headlines = list(root[1:])
    calendar = Calendar(document.options, [document.path.stem, *(h.heading for h in headlines)])
    named_by_day = calendar.read_name(document.path) is not None
    parts = [_markdown(root.get_body(format="raw"))]
    for headline in headlines:
        is_section = headline.level == 1 and not named_by_day and bool(headline.children)
        parts.append(_item(headline, is_section))
    yield markdown.read_body(document, fields, "\n\n".join(parts), "org", Dialect.TYPED)


def _item(headline: orgparse.OrgNode, is_section: bool) -> str:
    tags = "".join(f" #{tag}" for tag in sorted(headline.shallow_tags))
    text = _markdown(headline.get_heading(format="raw"))
    body = _markdown(dedent(headline.get_body(format="raw")))
    if is_section:
        return f"# {text}\n\n{body}"
    item = f"- {text}{tags}\n\n{indent(body, '  ')}"
    return indent(item, "  " * (headline.level - 1))


def _markdown(text: str) -> str:
    text = COMMENT_OR_EXAMPLE.sub("", KEYWORD.sub("", text))
    text = BARE_LINK.sub(r"\1", LINK.sub(r"\2", text))
    return ITALICS.sub(r"\1", CODE.sub(r"`\2`", text))
