"""Markdown to passages: a paragraph, a list item or a table row each, in its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, zip_longest

from bs4 import BeautifulSoup
from markdown_it.tree import SyntaxTreeNode as Node

from cognition.notes.importers import days, highlights, limits, prompts
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.inline import Inline, joined, read_inline, read_lines
from cognition.notes.importers.notes import LEAD_IN_ENDINGS, Passage
from cognition.notes.importers.parsing import Dialect, parse, spans_of
from cognition.notes.importers.sections import Sections
from cognition.notes.importers.speakers import MARKUP, Speaker, Speakers, announces
from cognition.notes.importers.text import (
    is_sentence,
    is_wrapped,
    join_lines,
    label,
    labels,
    lead_in_form,
    pieces,
    tidy,
)
from cognition.notes.importers.words import is_one_of

__all__ = ["Dialect", "Outline"]

LISTS = ("bullet_list", "ordered_list")
HTML_BREAK = re.compile(r"(?=</?(?:p|div|li|br|tr|summary|h\d)\b)", re.IGNORECASE)
TEMPLATE = re.compile(r"^\s*template:: ", re.MULTILINE)
CALLOUT = re.compile(r"\[!([\w-]+)[^\]]*\][+-]?")
WHOLE_QUOTATION = re.compile(
    r"(?:[\"“«„][^\"“”«»]{15,}[\"”»“]|['‘](?:[^'‘’]|\b['’]\b){15,}['’])\.?(?:\s*[-–—―(].{0,100})?"
    r"|.{15,400}[.!?]\s[–—―] ?[A-Z][\w.]+(?: [A-Z][\w.]+){1,2}"
)
LABEL_WORDS = 3
"""A lead-in this short, such as "Never:", says nothing by itself."""


class Outline:
    """The passages of a text. A heading or a line that names a day dates those below it."""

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

        A text that is known to be of `one_day` takes no date from its headings or lines.
        """
        self.base = base or Passage("")
        self.headings: list[str] = []
        self._sections = Sections(calendar, self.base.written_at, one_day=one_day)
        self._speakers = Speakers(text)
        self._is_a_log = not one_day and (not self.base.written_at or len(dated_lines(text)) > 1)
        self._loose_tags: list[str] = []
        blocks, warnings = parse(text, dialect)
        passages = list(self._blocks(blocks, (), self.base.quoted))
        shared = labels([*self.base.tags, *self._loose_tags])
        self.passages = tuple(replace(p, tags=labels(shared + p.tags)) for p in passages)
        self.warnings = warnings + self._sections.warnings

    def _blocks(
        self, nodes: Sequence[Node], lead_ins: tuple[str, ...], quoted: bool, item: bool = False
    ) -> Iterator[Passage]:
        # What a list continues is the paragraph just above it, and nothing further up.
        for_list = () if item else lead_ins
        for node, following in zip_longest(nodes, nodes[1:]):
            if node.type == "paragraph" or _is_underlined_prose(node):
                lead_in = ""
                opens = following is not None and following.type in LISTS
                marked = quoted or bool(highlights.MARK.search(node.children[0].content))
                lines = read_lines(spans_of(node))
                runs = self._runs(lines, heads=not item or bool(following) or len(lines) > 1)
                for run, is_last in runs:
                    lead_in = _lead_in(run.text, item) if opens and is_last else ""
                    passages = self._said(run, lead_ins, marked, item)
                    if lead_in != run.text or len(lead_in.split()) > LABEL_WORDS or not lead_in:
                        yield from passages
                for_list = (*lead_ins, lead_in) if lead_in else ()
            elif node.type in LISTS:
                theirs = quoted or self._is_anothers_turn()
                for child in filterfalse(_is_template, node.children):
                    with self._sections.item():
                        yield from self._blocks(child.children, for_list, theirs, item=True)
            else:
                yield from self._other(node, following, quoted)
                for_list = ()

    def _runs(self, lines: list[Inline], *, heads: bool) -> Iterator[tuple[Inline, bool]]:
        """A paragraph, parted where a day or a speaker's turn starts. The last part is marked."""
        run: list[Inline] = []
        for line in lines:
            opening = days.opening_day(line.text)
            is_bare_day = bool(heads and opening and not opening[1] and self._may_head(opening[0]))
            is_weekday = heads and self._sections.is_another_weekday(line.text)
            goes_on = run and is_wrapped(run[-1].text) and not days.opening_day(run[0].text)
            is_day = (is_bare_day or (opening and self._is_a_log)) and not goes_on
            is_turn = self._speakers.of(line.text) or (run and announces(run[-1].text))
            if run and (is_day or is_weekday or is_turn):
                yield joined(run), False
                run = []
            if (is_day and is_bare_day) or is_weekday:
                self._sections.enter_line(label(line.text), as_heading=True)
                self._speakers.end_conversation()
                line = replace(line, text="")
            run.append(line)
        yield joined(run), True

    def _is_anothers_turn(self) -> bool:
        return self._speakers.hear("") not in (None, Speaker.OWNER)

    def _may_head(self, day: re.Match[str]) -> bool:
        return days.has_year(day) or not self._sections.one_day

    def _said(
        self, run: Inline, lead_ins: tuple[str, ...], quoted: bool, item: bool
    ) -> list[Passage]:
        # In a note that has its own date, a list of days is a timeline or a plan.
        dates = self._is_a_log and not (quoted or (item and self.base.written_at))
        opening = dates and not self._sections.is_under_a_dated_heading
        if opening and (day := days.opening_day(run.text)):
            self._sections.enter_line(day[0][0], as_heading=False)
        speaker = self._speakers.hear(run.text) if run.text else None
        passages = self._passages(run, lead_ins, quoted or speaker not in (None, Speaker.OWNER))
        is_prompt = speaker is Speaker.OWNER and self._speakers.has_machine
        return list(prompts.own_words(list(passages)) if is_prompt else passages)

    def _other(self, node: Node, following: Node | None, quoted: bool) -> Iterator[Passage]:
        if node.type == "heading":
            yield from self._heading(node, following, quoted)
        elif node.type == "blockquote":
            yield from self._blocks(node.children, (), _strip_callout(node) or quoted)
        elif node.type == "hr":
            self._speakers.hear_rule()
        else:
            theirs = quoted or self._is_anothers_turn()
            for row in _rows(node) if node.type == "table" else _html_paragraphs(node):
                yield from self._passages(row, (), theirs)

    def _heading(self, node: Node, following: Node | None, quoted: bool) -> Iterator[Passage]:
        """One that is a sentence, or that has nothing below it, is a thought as well."""
        level, inline = int(node.tag[1]), read_inline(spans_of(node))
        heading, day = label(inline.text), self._sections.day
        self._sections.enter(level, heading)
        self.headings += [heading] if heading else []
        if self._sections.day != day:
            self._speakers.end_conversation()
        self._speakers.hear_heading(heading)
        said = days.DAY.sub("", inline.text)
        is_empty = not following or (following.type == "heading" and following.tag <= node.tag)
        says_much = len(said.split()) > LABEL_WORDS and not said.endswith((":", "?"))
        is_cut = len(inline.text) > limits.LABEL_CHARACTERS
        if is_sentence(said) or is_cut or (is_empty and says_much):
            theirs = quoted or self._is_anothers_turn()
            for passage in self._passages(inline, (), theirs):
                yield replace(passage, headings=passage.headings[:-1])

    def _passages(
        self, inline: Inline, lead_ins: tuple[str, ...], quoted: bool
    ) -> Iterator[Passage]:
        if not inline.text:
            self._loose_tags.extend(inline.tags)
            return
        for text in pieces(inline.text):
            yield Passage(
                text,
                headings=(*self.base.headings, *self._sections.headings),
                lead_ins=lead_ins,
                quoted=quoted or bool(WHOLE_QUOTATION.fullmatch(text)),
                written_at=self._sections.day,
                tags=inline.tags,
                links=inline.links,
            )


def dated_lines(text: str) -> list[str]:
    """The days that the lines of a text start with."""
    openings = (days.opening_day(MARKUP.sub("", line[:100])) for line in text.split("\n"))
    return [opening[0][0] for opening in openings if opening]


def _is_underlined_prose(node: Node) -> bool:
    """A rule typed right below a paragraph makes Markdown take all of it for a heading."""
    if node.type != "heading" or node.markup.startswith("#"):
        return False
    text = node.children[0].content
    return "\n" in text or is_sentence(text)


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
    text = first.children[0].token if first and first.type == "paragraph" else None
    if not text or not (mark := CALLOUT.match(text.content)):
        return True
    text.content = text.content[mark.end() :]
    return is_one_of(mark[1], "values", "quoted") or is_one_of(mark[1], "speakers", "machine")


def _rows(table: Node) -> Iterator[Inline]:
    names, *rows = (
        [read_inline(spans_of(cell)) for cell in row.children]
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
    if not rows:
        yield from (name for name in names if is_sentence(name.text))


def _html_paragraphs(node: Node) -> Iterator[Inline]:
    if node.type == "html_block":
        page = BeautifulSoup(HTML_BREAK.sub("\n\n", node.content), "html.parser")
        for paragraph in page.get_text().split("\n\n"):
            yield Inline(tidy(join_lines(paragraph.split("\n"))))
