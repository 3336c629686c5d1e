"""One paragraph of Markdown as plain text, with the tags and wiki links that it carried."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from cognition.notes.importers.text import is_sentence, join_lines, labels, tidy
from cognition.notes.importers.words import words

WIKI_LINK = re.compile(r"([!#]?)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\]")
TAG = re.compile(r"(?<![^\s(])#(?=[\w/-]*[^\W\d])([\w/-]+)")
PROPERTY = re.compile(r"^\s*([\w./-]+)::(?:\s+(.*))?$")
CANCELLED = re.compile(r"\[-\] |CANCELL?ED (?![A-ZÁÉÍÓÚ]{2})")
STRUCK_LETTERS = re.compile("(?:.?[\u0335\u0336])+")
TASK_MARK = re.compile(
    r"^(?:\[[ xX/><!?*]\] |(?:TODO|DOING|DONE|NOW|NEXT|LATER|WAIT|WAITING|STARTED|IN-PROGRESS)"
    r" (?![A-ZÁÉÍÓÚ]{2}))?(?:\[#[ABC]\] )?"
)
APP_SYNTAX = re.compile(
    r"""^import\ .*\ from\ ['"].*     # a line of MDX
    | !\[[^\[\]]*\]\([^\[\]]*\.\w{3,4}\)    # a picture with spaces in its address
    | \(\([0-9a-f-]{36}\)\)         # a block reference
    | \[\^[^\[\]\s]+\]:?            # a footnote mark
    | (?<!\S)\^[\w-]+$              # a block id
    | ^(?:SCHEDULED|DEADLINE):.*
    """,
    re.VERBOSE,
)
HIGHLIGHT = re.compile(r"(==|\^\^)(?=\S)([^=^\n]+)(?<=\S)\1")
HTML_TAG = re.compile(r"</?(\w+)")
ADDRESS = re.compile(r"https?://\S+")
# Stands for "#" and "[" inside code, where they start no tag or link.
SHIELD = str.maketrans("#[{=", "\x01\x02\x03\x04")
UNSHIELD = str.maketrans("\x01\x02\x03\x04", "#[{=")


@dataclass(frozen=True)
class Inline:
    text: str
    tags: tuple[str, ...] = ()
    links: tuple[str, ...] = ()


def read_inline(spans: list[Token]) -> Inline:
    return joined(read_lines(spans))


def read_lines(spans: list[Token]) -> list[Inline]:
    """Apps show a cancelled task as struck out. A property that is a sentence is the writer's."""
    text = STRUCK_LETTERS.sub("", "".join(_texts(spans)))
    lines = [] if CANCELLED.match(text) else text.split("\n")
    said = (line for line in lines if not (p := PROPERTY.match(line)) or is_sentence(p[2] or ""))
    return [_plain(PROPERTY.sub(r"\1: \2", line)) for line in said]


def joined(lines: list[Inline]) -> Inline:
    text = join_lines(line.text for line in lines)
    only_addresses = not ADDRESS.sub("", text).strip()
    return Inline(
        "" if only_addresses else text,
        labels(tag for line in lines for tag in line.tags),
        labels(link for line in lines for link in line.links),
    )


def _texts(tokens: list[Token]) -> Iterator[str]:
    struck = 0
    for token in tokens:
        if token.tag == "s":
            struck += token.nesting
        elif struck:
            continue
        elif token.type == "text":
            yield token.content
        elif token.type == "code_inline":
            yield token.content.translate(SHIELD)
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "html_inline":
            yield _html(token.content)


def _html(markup: str) -> str:
    """Nothing for real markup, but `List<String>` is the writer's text."""
    tag = HTML_TAG.match(markup)
    name = tag[1].lower() if tag else ""
    if name == "br" or name in block_names:
        return "\n"
    is_markup = not name or name in words("html", "inline") or "=" in markup or markup[1] == "/"
    return "" if is_markup else markup


def _plain(line: str) -> Inline:
    tags: list[str] = []
    links: list[str] = []

    def follow(link: re.Match[str]) -> str:
        mark, target, shown = link.groups()
        if mark == "!":
            return ""
        page = target.split("#")[0]
        (tags if mark else links).append(page)
        return shown or page.rsplit("/", 1)[-1] or target.lstrip("#^")

    line = HIGHLIGHT.sub(r"\2", APP_SYNTAX.sub("", TASK_MARK.sub("", line)))
    line = WIKI_LINK.sub(follow, line)
    tags.extend(TAG.findall(line))
    text = tidy(TAG.sub(r"\1", _without_closing_tags(line)).translate(UNSHIELD))
    return Inline(text.strip(), tuple(tags), tuple(links))


def _without_closing_tags(line: str) -> str:
    """Tags after the last sentence file it; those inside a sentence are its words."""
    parts = line.split()
    end = len(parts)
    while end and TAG.fullmatch(parts[end - 1]):
        end -= 1
    ends_the_sentence = end == len(parts) - 1 and end and len(parts[end - 1]) <= 3
    return line if ends_the_sentence and parts[end - 1].isalpha() else " ".join(parts[:end])
