"""What apps and site generators wrap around text, put in Markdown's own terms.

These spans cross paragraphs and list items, so they are settled before the text is parsed, in one
pass from the top: a mark that is inside another span means nothing.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from textwrap import dedent, indent

from cognition.notes.importers.problems import Problem, gettext_noop

FLAGS = re.IGNORECASE | re.MULTILINE
MARGIN = re.compile(r"(?:[ \t>*+-]|\d+[.)] )*")
LONGEST_MARGIN = 200
CLOZE = re.compile(r"\{\{(?:cloze |c\d+::)(.*?)(?:(?:::|\\\\).*)?\}\}")
CONFLICT_BASE = re.compile(r"^\|{7}(?s:.*?)^={7}$|^={7}$", re.MULTILINE)
SOFT_WRAPPED = r"(?:.|\n(?![ \t]*\n)){0,2000}?"


@dataclass(frozen=True)
class Found:
    margin: str
    opening: str
    inside: str


def _hide(_span: Found) -> str:
    return ""


def _rule(_span: Found) -> str:
    """Code still parts a list from the paragraph above it."""
    return "___"


def _keep(span: Found) -> str:
    return span.opening


def _inside(span: Found) -> str:
    return span.inside


def _cloze(span: Found) -> str:
    return cloze[1] if (cloze := CLOZE.fullmatch(span.opening)) else ""


def _paragraph_break(_span: Found) -> str:
    return "\n"


def _block(span: Found, mark: str = "") -> str:
    """Its lines stay inside the list item or the quotation that it opened in."""
    margin = re.sub(r"[^\s>]", " ", span.margin).expandtabs(4)
    inside = dedent(as_markdown(span.inside)[0]).strip("\n")
    return f"\n{indent(inside, margin + mark, lambda _line: True)}\n{margin}\n{margin}"


def _quotation(span: Found) -> str:
    return _block(span, "> ")


def _both_sides(span: Found) -> str:
    return "\n" + as_markdown(CONFLICT_BASE.sub("", span.inside))[0] + "\n"


@dataclass(frozen=True)
class Kind:
    opening: str
    closing: str = ""
    """`\\1` stands for the group of the opening. Without a closing, the opening is the span."""
    becomes: Callable[[Found], str] = _hide
    starts_line: bool = False
    left_open: re.Pattern[str] | None = None
    """Where it ends if it starts a line and is never closed."""
    is_code: bool = False
    warning: str = ""


CONFLICT = gettext_noop("It holds an unresolved merge conflict. Both sides were read.")
UNCLOSED = gettext_noop("“%(mark)s” is never closed, so the paragraph that it opens stays out.")
FENCE_END = r"^[ \t>]*\1.*"
NEXT_FENCE = re.compile(r"[ \t>]*[`~]+[a-z][\w+#-]*[ \t]*$", FLAGS)
"""One that names a language opens a block, so the one before it was left open."""
NEXT_BLOCK = r"[ \t>]*(?:$|[-*+] |\d+[.)] |#{1,6} |```|~~~)"
PROSE = r"[ \t>]*[¿¡]?\w+,? [^{}=\n]*[.!?…][ \t]*$"
PARAGRAPH_END = re.compile(rf"\n(?={NEXT_BLOCK})|\Z", FLAGS)
CODE_END = re.compile(rf"\n(?={NEXT_BLOCK}|{PROSE})|\Z", FLAGS)
SHORTCODE = r"\{(?:\{[<%]|%-?)\s*"
SHORTCODE_END = rf"{SHORTCODE}(?:/\s*|end)\1\b[^{{}}]*\}}\}}?"

KINDS = (
    # Code, and the boxes that are fenced like it
    Kind(r"(`{3,})ad-(?:quote|cite)\b.*", FENCE_END, _quotation, starts_line=True),
    Kind(r"(`{3,})ad-.*", FENCE_END, _block, starts_line=True),
    Kind(r"~{4,}[ \t]*$", "", _paragraph_break, starts_line=True),
    Kind(r"(`{3,})[^`\n]*$", FENCE_END, _rule, starts_line=True, left_open=CODE_END, is_code=True),
    Kind(r"(~{3,})[^~\n]*$", FENCE_END, _rule, starts_line=True, left_open=CODE_END),
    Kind(r"`\$?= [^`\n]{1,2000}`"),
    Kind(r"``.{1,2000}?``|`[^`\n]{1,2000}`", "", _keep, is_code=True),
    # Comments, formulas and what was struck out
    Kind(r"(?<!\d)%%", "%%", left_open=PARAGRAPH_END),
    Kind(r"%%(?=.{0,2000}?(?<!\d)%%)", "%%"),
    Kind(r"<!--", "-->", left_open=PARAGRAPH_END),
    Kind(r"\{/\*", r"\*/\}"),
    Kind(r"\[[^\[\]\n]*\]: *(?:#|<>) *[(\"'].*", starts_line=True),
    Kind(rf"@@comment:{SOFT_WRAPPED}@@"),
    Kind(r"\\begin\{(equation|align|gather|multline|math)", r"\\end\{\1\w*\*?\}"),
    Kind(r"\\\[[ \t]*$", r"^[ \t]*\\\]", starts_line=True),
    Kind(r"\$\$(?=[ \t]*$|[^$\n]{0,200}[\\=^])", r"\$\$", starts_line=True),
    Kind(rf"\$\$(?=[^$\n]{{0,200}}[\\=^_+]|\n|\w+\$\$){SOFT_WRAPPED}\$\$"),
    Kind(r"~~+(?![~\d])[^~\n]{1,2000}~~+"),
    Kind(r"<(del|s|strike|pre|script|style|svg|template)(?:\s[^<>]*)?>", r"</\1\s*>"),
    Kind(
        r"<(\w+)\s[^<>]*(?:display:\s*none|visibility:\s*hidden|line-through|(?<=\s)hidden(?=[\s=>]))[^<>]*>",
        r"</\1>",
    ),
    Kind(r"~~(?=[^\s~\d])(?=[^~]{1,2000}?[^\s~]~~[ \t]*$)", "~~", starts_line=True),
    # CriticMarkup: a deletion, a comment, and the old half of a change
    Kind(rf"\{{--{SOFT_WRAPPED}--\}}|\{{>>{SOFT_WRAPPED}<<\}}"),
    Kind(rf"\{{~~{SOFT_WRAPPED}~>", r"~~\}", _inside),
    Kind(r"\{(\+\+|==)", r"\1\}", _inside),
    # HTML and MDX
    Kind(r"<blockquote\b[^<>]*>", r"</blockquote\s*>", _quotation),
    Kind(r"</?(?:div|section|details|center|aside)\b[^<>]*>[ \t]*$", starts_line=True),
    Kind(r"</?(?-i:[A-Z][a-z])\w*(?:\s+\w+=[^<>]*)?\s*/?>[ \t]*$", starts_line=True),
    Kind(r":::+[ \t]*(?:\w+|\{.*\})?[ \t]*$", starts_line=True),
    # Org and Logseq
    Kind(r"#\+begin_(src|example|query|comment|export)\b", r"#\+end_\1", starts_line=True),
    Kind(r"#\+begin_(quote|verse)\b.*", r"#\+end_\1", _quotation, starts_line=True),
    Kind(r"#\+begin_(\w+).*", r"#\+end_\1", _block, starts_line=True),
    Kind(r":(?:logbook|properties):[ \t]*$", r"^[ \t]*:end:", starts_line=True),
    # Templates: Templater, Hugo, Liquid and kramdown
    Kind(r"<%(?=[\s*_+=-]|tp)", "%>"),
    Kind(rf"{SHORTCODE}(highlight|comment|for|katex|math|mermaid)\b", SHORTCODE_END),
    Kind(rf"{SHORTCODE}(quote|blockquote)\b[^{{}}]*\}}\}}?", SHORTCODE_END, _quotation),
    Kind(rf"\{{\{{[<%]{SOFT_WRAPPED}[>%]\}}\}}|\{{%{SOFT_WRAPPED}%\}}"),
    Kind(r"\{\{[^{}\n]*\}\}", "", _cloze),
    Kind(r"\{:[^{}\n]*\}|\{#[\w-]+\}"),
    # Git
    Kind(r"<{7} .*", r"^>{7} .*", _both_sides, starts_line=True, warning=CONFLICT),
)
START = re.compile(r"[`~%<{$]|#\+|:(?=::|[lp])|@@|\\[b\[]|\[(?=[^\[\]\n]*\]:)", FLAGS)
OPENINGS = [(kind, re.compile(kind.opening, FLAGS)) for kind in KINDS]


def as_markdown(text: str) -> tuple[str, tuple[Problem, ...]]:
    """The text that shows, and warnings about what could not be settled."""
    scanner = _Scanner(text)
    shown = "".join(scanner.parts(lambda span: span.shown))
    return shown, tuple(scanner.warnings.values())


def without_code(text: str) -> str:
    """As it is written, comments and all, but for what is between backticks."""
    return "".join(_Scanner(text).parts(lambda span: "" if span.is_code else span.written))


@dataclass(frozen=True)
class _Span:
    written: str
    shown: str = ""
    is_code: bool = False


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.warnings: dict[str, Problem] = {}
        # Remembering the closings that never come keeps the pass linear.
        self._absent: set[str] = set()

    def parts(self, replace: Callable[[_Span], str]) -> Iterator[str]:
        done = position = 0
        while start := START.search(self.text, position):
            position = start.end()
            if span := self._span_at(start.start()):
                yield self.text[done : start.start()] + replace(span)
                done = position = start.start() + len(span.written)
        yield self.text[done:]

    def _span_at(self, start: int) -> _Span | None:
        _, newline, margin = self.text[max(0, start - LONGEST_MARGIN) : start].rpartition("\n")
        starts_line = bool((newline or start <= LONGEST_MARGIN) and MARGIN.fullmatch(margin))
        for kind, pattern in OPENINGS:
            opening = pattern.match(self.text, start)
            if not opening or (kind.starts_line and not starts_line):
                continue
            if closing := self._closing(kind, opening):
                if kind.warning:
                    self.warnings[kind.warning] = Problem(kind.warning)
                inside = self.text[opening.end() : closing[0]]
                found = Found(margin if starts_line else "", opening[0], inside)
                return _Span(self.text[start : closing[1]], kind.becomes(found), kind.is_code)
            if (
                starts_line
                and kind.left_open
                and (end := kind.left_open.search(self.text, opening.end()))
            ):
                if self.text[opening.end() : end.start()].strip():
                    self.warnings[UNCLOSED] = Problem(UNCLOSED, mark=opening[0][:20])
                return _Span(self.text[start : end.start()])
        return None

    def _closing(self, kind: Kind, opening: re.Match[str]) -> tuple[int, int] | None:
        if not kind.closing:
            return opening.end(), opening.end()
        closing = kind.closing.replace(r"\1", re.escape("".join(opening.groups())))
        if closing not in self._absent:
            if found := re.compile(closing, FLAGS).search(self.text, opening.end()):
                is_next = kind.left_open is CODE_END and NEXT_FENCE.match(found[0])
                return None if is_next else found.span()
            self._absent.add(closing)
        return None
