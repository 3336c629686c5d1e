"""Labels for public writing. The text stays in the public data; only places in it are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from cognition.domain.marks import Marks, Span
from labelled.marks import Marked

MARKUP = re.compile(
    r"!\[[^\]]*\]\([^)]*\)|\[\^\w+\]|\]\([^)]*\)|[\[\]*`]|(?<!\w)_|_(?!\w)|<[^<>]+>|\{\{.*?\}\}"
    r"|\\footnote\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+\*?|[{}\\]"
)
"""Markdown's and LaTeX's, as far as these writers use it."""


class Label(BaseModel, extra="forbid"):
    """One passage. Every place counts characters from the start of its file."""

    file: str
    body: Span
    heading: Span | None = None
    marks: tuple[Marks, ...] = ()
    questions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Passage:
    file: str
    marked: Marked
    questions: tuple[str, ...]


@dataclass(frozen=True)
class Author:
    name: str
    language: str
    passages: list[Passage]


def read_authors(labels: Path, public: Path) -> list[Author]:
    """`labels` holds a LANGUAGE-AUTHOR.jsonl for each, whose files lie under `public`."""
    authors = []
    for file in sorted(labels.glob("*.jsonl")):
        lines = file.read_text(encoding="utf-8").splitlines()
        passages = [_passage(Label.model_validate_json(line), public) for line in lines]
        authors.append(Author(file.stem[3:], file.stem[:2], passages))
    return authors


def _passage(label: Label, public: Path) -> Passage:
    source = (public / label.file).read_text(encoding="utf-8")
    heading = [*visible(source, label.heading), (label.heading[1], "\n")] if label.heading else []
    kept = [*heading, *visible(source, label.body)]

    def moved(span: Span) -> Span:
        inside = [at for at, (place, _) in enumerate(kept) if span[0] <= place < span[1]]
        return inside[0], inside[-1] + 1

    marks = tuple(
        Marks(
            each.kind,
            moved(each.then),
            *(s and moved(s) for s in (each.when, each.why, each.subject)),
        )
        for each in label.marks
    )
    text = "".join(character for _, character in kept)
    return Passage(label.file, Marked(text, marks, len(heading)), label.questions)


def visible(source: str, span: Span) -> Iterator[tuple[int, str]]:
    """Each character that a reader sees, with its place. A run of spaces counts as one."""
    hidden = {at for mark in MARKUP.finditer(source, *span) for at in range(*mark.span())}
    after_space = True
    for place in range(*span):
        space = source[place].isspace()
        if place not in hidden and not (space and after_space):
            after_space = space
            yield place, " " if space else source[place]
