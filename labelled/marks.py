"""Passages with their rules and episodes marked."""

import re
from dataclasses import dataclass

from cognition.domain.marks import DEED_KINDS, RULE_KINDS, Marks, Span

MARK = re.compile(
    rf"\{{(?:(?P<kind>{'|'.join(RULE_KINDS + DEED_KINDS)}): )?(?P<then>[^{{}}]+)\}}"
    r"|\[(?P<when>[^\[\]]+)\]|<(?P<why>[^<>]+)>|\(\((?P<subject>.+?)\)\)|(?<= )\| "
)
STRAY = re.compile(r"[{}\[\]<|]|(?<![-=])>|\(\(")


@dataclass(frozen=True)
class Marked:
    text: str
    """The heading, if there is one, is its first line."""
    marks: tuple[Marks, ...] = ()
    body_start: int = 0

    @property
    def heading(self) -> str:
        return self.text[: self.body_start].strip()

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    @property
    def holds(self) -> str:
        """`stated`, `implied` or `nothing`."""
        kinds = {marks.kind for marks in self.marks}
        if kinds & {*RULE_KINDS}:
            return "stated"
        return "implied" if kinds - {"did"} else "nothing"

    def words(self, span: Span | None) -> str:
        return self.text[slice(*span)] if span else ""


def parse(body: str, heading: str = "") -> Marked:
    source = f"{heading}\n{body}" if heading else body
    text, cursor = "", 0
    groups: list[dict[str, Span]] = [{}]
    kinds = []
    for mark in MARK.finditer(source):
        text += source[cursor : mark.start()]
        cursor = mark.end()
        if not (role := mark.lastgroup):
            groups.append({})
            continue
        if role in groups[-1]:
            raise ValueError(f"two marks of one kind with no ' | ' between them: {source}")
        if role == "then":
            kinds.append(mark["kind"] or "rule")
        groups[-1][role] = (len(text), len(text) + len(mark[role]))
        text += mark[role]
    text += source[cursor:]
    if STRAY.search(text):
        raise ValueError(f"a stray or nested mark: {source}")
    if groups == [{}]:
        groups = []
    if len(groups) != len(kinds):
        raise ValueError(f"marks with no action or deed: {source}")
    marks = tuple(Marks(kind, **spans) for kind, spans in zip(kinds, groups, strict=True))
    return Marked(text, marks, text.index("\n") + 1 if heading else 0)


def split_line(line: str) -> tuple[str, str]:
    """The body and the heading of a passage written as `body` or `heading :: body`."""
    heading, _, body = line.rpartition(" :: ")
    return body, heading
