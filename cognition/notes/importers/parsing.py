"""The Markdown parser, set up for notes: people indent prose, and type lists their own way."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, partial
from itertools import islice, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore, inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from cognition.notes.importers import limits
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.spans import as_markdown

MAX_NESTING = 2 * limits.LIST_DEPTH + 4
CODE_INDENT = 4
TOKENS_IN_AN_ITEM = 5
BULLET = re.compile(r"^([ \t]*)[•◦▪‣☐☑–][ \t]+", re.MULTILINE)
ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")
TILDE_RULE = re.compile(r"^~+[ \t]*$", re.MULTILINE)
# "[Monday]: dentist" and a one-word footnote have the form of a link's definition.
NO_DEFINITION = re.compile(r"^( {0,3})(?=\[[^\[\]\n]+\]:(?!\s*\S*[/.#]\S*\w))", re.MULTILINE)
LINK_BAR = re.compile(r"(\[\[[^\[\]|\n]*[^\[\]|\n\\])\|")
CODE_SIGN = re.compile(r"[{}]|;$|\s=+\s|\w=|[\w>]\(|\w_\w|[-=]>|<-|</|\s--?[a-z]|^[$#/<]|\w/\w+/")
SENTENCE = re.compile(r"\w\S* \S*\w[^{}=]*[.!?…][\"”»)*_]*$")


class Dialect(Enum):
    MARKDOWN = auto()
    TYPED = auto()
    PLAIN = auto()


# The rules of Markdown that would misread each dialect.
DISABLED = {
    Dialect.MARKDOWN: [],
    Dialect.TYPED: ["indented_code", "lheading"],
    Dialect.PLAIN: ["indented_code", "lheading", "emphasis", "escape", "reference", "html_block"],
}


def parse(text: str, dialect: Dialect) -> tuple[list[Node], tuple[Problem, ...]]:
    """The blocks of a text, and warnings about what they leave out."""
    limits.check_characters(len(text), limits.NOTE_BYTES)
    limits.check_lines(text.count("\n"))
    text, warnings = as_markdown(TILDE_RULE.sub("", text) if dialect is Dialect.PLAIN else text)
    text = _part_indented_lists(BULLET.sub(r"\1- ", text))
    if dialect is not Dialect.PLAIN:
        text = LINK_BAR.sub(r"\1\\|", NO_DEFINITION.sub(r"\1\\", text))
    references: dict[str, object] = {}
    tokens = _parser(dialect).parse(text, references)
    shared = {"parse": partial(_parser(dialect).parseInline, env=references)}
    for token in tokens:
        token.meta = shared
    if any(token.level > MAX_NESTING for token in tokens):
        message = gettext_noop("Its lists or quotations are more than %(limit)d levels deep.")
        raise Problem(message, limit=limits.LIST_DEPTH)
    return Node(tokens).children, (*warnings, *islice(_cut_rows(tokens, text.split("\n")), 1))


def spans_of(block: Node) -> list[Token]:
    """Parsed on demand, since those of a whole text take fifty times its size."""
    text = block.children[0]
    [parsed] = text.meta["parse"](text.content)
    return parsed.children or []


def _cut_rows(tokens: list[Token], lines: list[str]) -> Iterator[Problem]:
    """Markdown drops the cells that a table's header has no column for."""
    columns = 0
    for above, token in pairwise(tokens):
        if token.type == "tr_open" and token.map:
            row = lines[token.map[0]].lstrip(" \t>-*").removeprefix("|")
            cells = escapedSplit(row.rstrip().removesuffix("|"))
            if above.type == "thead_open":
                columns = len(cells)
            elif extra := "".join(cells[columns:]).strip():
                message = gettext_noop("“%(value)s” stays out: its table has no column for it.")
                yield Problem(message, value=extra[:60])


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 2})
    # A table asks the rules that may end a quotation about each of its rows.
    parser.block.ruler.before("table", "limit", _refuse_too_many, {"alt": ["blockquote"]})
    parser.block.ruler.before("code", "indented_code", _indented_code)
    parser.inline.ruler.before("text", "limit", _refuse_too_long)
    parser.core.ruler.at("inline", _inline_on_demand)
    return parser.enable(["table", "strikethrough"]).disable(["code", "fence", *DISABLED[dialect]])


def _inline_on_demand(state: StateCore) -> None:
    if state.inlineMode:
        inline(state)


def _refuse_too_long(state: StateInline, _silent: bool) -> bool:
    if len(state.tokens) > limits.PARAGRAPH_SPANS:
        raise Problem(gettext_noop("One paragraph is too long. Part it with empty lines."))
    return False


def _refuse_too_many(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    limits.check_count(len(state.tokens) // TOKENS_IN_AN_ITEM, limits.TEXT_BLOCKS)
    return False


def _indented_code(state: StateBlock, start: int, end: int, _silent: bool) -> bool:
    """Passes over indented lines only when most of them look like code."""
    stop = start
    while (
        stop < end
        and not state.isEmpty(stop)
        and state.sCount[stop] - state.blkIndent >= CODE_INDENT
    ):
        line = state.src[state.bMarks[stop] + state.tShift[stop] : state.eMarks[stop]]
        if stop == start and ITEM.match(line):
            return False
        stop += 1
    lines = [line.strip() for line in state.getLines(start, stop, 0, False).split("\n")]
    if SENTENCE.match(lines[-1]) or 2 * sum(bool(CODE_SIGN.search(s)) for s in lines) < len(lines):
        return False
    state.line = stop
    state.push("code_block", "code", 0)
    return True


def _part_indented_lists(text: str) -> str:
    """Markdown takes a list that is indented right below a paragraph for more of its words."""
    return "\n".join(
        f"\n{line}" if _opens_list(above, line) else line
        for above, line in pairwise(["", *text.split("\n")])
    )


def _opens_list(above: str, line: str) -> bool:
    is_indented_item = line.startswith(("\t", " " * CODE_INDENT)) and ITEM.match(line)
    return bool(is_indented_item and above[:1].strip() and not ITEM.match(above))
