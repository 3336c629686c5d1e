"""Markdown to passages: a paragraph, a list item or a table row each, in its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import cache
from itertools import filterfalse, zip_longest

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from cognition.notes.importers import limits
from cognition.notes.importers.app_blocks import as_markdown
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.inline import Inline, read_inline
from cognition.notes.importers.notes import LEAD_IN_ENDINGS, Passage
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.text import join_lines, label, labels, lead_in_form, pieces, tidy
from cognition.notes.importers.words import is_one_of

LISTS = ("bullet_list", "ordered_list")
HTML_BREAK = re.compile(r"(?=</?(?:p|div|li|br|tr|summary|h\d)\b)", re.IGNORECASE)
TEMPLATE = re.compile(r"^\s*template:: ", re.MULTILINE)
CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?")
WHOLE_QUOTATION = re.compile(r"[\"“«][^\"“”«»]{15,}[\"”»]\.?(?:\s*[-–—―(].{0,100})?")
LABEL_WORDS = 3
"""A lead-in this short, such as "Never:", says nothing by itself."""
MAX_NESTING = 2 * limits.LIST_DEPTH + 4


class Dialect(Enum):
    MARKDOWN = auto()
    TYPED = auto()
    PLAIN = auto()


# The rules of Markdown that would misread each dialect.
DISABLED = {
    Dialect.MARKDOWN: [],
    Dialect.TYPED: ["code", "lheading"],
    Dialect.PLAIN: ["code", "lheading", "emphasis", "escape", "reference", "html_block"],
}


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2})
    return parser.enable(["table", "strikethrough"]).disable(DISABLED[dialect])


class Outline:
    """The passages of a text. A heading that is a date dates those below it."""

    def __init__(
        self,
        text: str,
        calendar: Calendar,
        *,
        dialect: Dialect = Dialect.MARKDOWN,
        base: Passage | None = None,
        one_day: bool = False,
    ) -> None:
        """`base` holds what all passages share: the note's date, tags, voice and title.

        A text that is known to be of `one_day` takes no date from its headings.
        """
        self.one_day = one_day
        self.calendar = calendar
        self.base = base or Passage("")
        self.headings: list[str] = []
        self._open: list[tuple[int, str, datetime | None]] = []
        tokens = _parser(dialect).parse(as_markdown(text))
        if any(token.level > MAX_NESTING for token in tokens):
            message = gettext_noop("Its lists or quotations are more than %(limit)d levels deep.")
            raise Problem(message, limit=limits.LIST_DEPTH)
        self._loose_tags: list[str] = []
        passages = list(self._blocks(Node(tokens).children, (), self.base.quoted))
        shared = labels([*self.base.tags, *self._loose_tags])
        self.passages = tuple(replace(p, tags=labels(shared + p.tags)) for p in passages)

    def _blocks(
        self, nodes: Sequence[Node], lead_ins: tuple[str, ...], quoted: bool, item: bool = False
    ) -> Iterator[Passage]:
        # What a list continues is the paragraph just above it, and nothing further up.
        for_list = () if item else lead_ins
        for node, following in zip_longest(nodes, nodes[1:]):
            if node.type == "paragraph":
                inline = read_inline(_spans(node))
                opens = following is not None and following.type in LISTS
                lead_in = _lead_in(inline.text, item) if opens else ""
                if lead_in != inline.text or len(lead_in.split()) > LABEL_WORDS or not lead_in:
                    yield from self._passages(inline, lead_ins, quoted)
                for_list = (*lead_ins, lead_in) if lead_in else ()
            elif node.type in LISTS:
                for child in filterfalse(_is_template, node.children):
                    yield from self._blocks(child.children, for_list, quoted, item=True)
            else:
                yield from self._other(node, quoted)
                for_list = ()

    def _other(self, node: Node, quoted: bool) -> Iterator[Passage]:
        if node.type == "heading":
            self._enter(int(node.tag[1]), read_inline(_spans(node)).text)
        elif node.type == "blockquote":
            yield from self._blocks(node.children, (), _strip_callout(node) or quoted)
        elif node.type == "table":
            for row in _rows(node):
                yield from self._passages(row, (), quoted)
        elif node.type == "html_block":
            for text, cited in _html_paragraphs(node.content):
                yield from self._passages(Inline(text), (), quoted or cited)

    def _enter(self, level: int, heading: str) -> None:
        self._open = [above for above in self._open if above[0] < level]
        if heading := label(heading):
            self.headings.append(heading)
            day = None if self.one_day else self.calendar.read_heading(heading)
            self._open.append((level, heading, day))

    def _passages(
        self, inline: Inline, lead_ins: tuple[str, ...], quoted: bool
    ) -> Iterator[Passage]:
        if not inline.text:
            self._loose_tags.extend(inline.tags)
            return
        for text in pieces(inline.text):
            yield Passage(
                text,
                headings=(*self.base.headings, *(heading for _, heading, _ in self._open)),
                lead_ins=lead_ins,
                quoted=quoted or bool(WHOLE_QUOTATION.fullmatch(text)),
                written_at=self._date(),
                tags=inline.tags,
                links=inline.links,
            )

    def _date(self) -> datetime | None:
        own = self.base.written_at
        day = next((day for _, _, day in reversed(self._open) if day), None)
        return own if not day or (own and own.date() == day.date()) else day


def _spans(block: Node) -> list[Token]:
    inline = block.children[0].token
    return (inline and inline.children) or []


def _is_template(item: Node) -> bool:
    """Logseq keeps a template as a block with that property."""
    first = item.children[0] if item.children else None
    return bool(first and first.type == "paragraph" and TEMPLATE.search(first.children[0].content))


def _lead_in(text: str, is_item: bool) -> str:
    """The words that the list below continues: they end in a colon, or do not end at all."""
    sentence = lead_in_form(text)
    is_fragment = sentence == text and text[-1:].isalnum() and (is_item or len(text.split()) <= 8)
    if sentence.endswith(LEAD_IN_ENDINGS) or is_fragment:
        return sentence
    return ""


def _strip_callout(quotation: Node) -> bool:
    """Whether it quotes someone. A callout such as `> [!tip]` is the writer's own box."""
    first = quotation.children[0] if quotation.children else None
    spans = _spans(first) if first and first.type == "paragraph" else []
    if not spans or not (mark := CALLOUT.match(spans[0].content)):
        return True
    spans[0].content = spans[0].content[mark.end() :]
    return is_one_of(mark[1], "values", "quoted")


def _rows(table: Node) -> Iterator[Inline]:
    names, *rows = (
        [read_inline(_spans(cell)) for cell in row.children]
        for section in table.children
        for row in section.children
    )
    for row in rows:
        cells = [(label(name.text), cell) for name, cell in zip(names, row, strict=False)]
        yield Inline(
            "; ".join(f"{name}: {c.text}" if name else c.text for name, c in cells if c.text),
            labels(tag for cell in row for tag in cell.tags),
            labels(link for cell in row for link in cell.links),
        )


def _html_paragraphs(markup: str) -> Iterator[tuple[str, bool]]:
    page = BeautifulSoup(HTML_BREAK.sub("\n\n", markup), "html.parser")
    for code in page(["pre", "script", "style"]):
        code.extract()
    quotations = [quotation.extract() for quotation in page("blockquote")]
    for part in [page, *quotations]:
        for paragraph in part.get_text().split("\n\n"):
            if text := tidy(join_lines(paragraph.split("\n"))):
                yield text, part is not page
