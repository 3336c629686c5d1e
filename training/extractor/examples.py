"""The model-labelled sentences of `training/data/notes`, whose README gives the markup."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from cognition.inference.reader.labels import Kind, Role, Span, Tagged

FOLDER = Path(__file__).parents[1] / "data" / "notes"
MARKED = re.compile(r"(\[[^][]*\]|\{[^{}]*\}|<[^<>]*>|\| )")
DEVELOPMENT_ONE_IN = 10

Piece = tuple[Role, str]


@dataclass(frozen=True)
class Example:
    language: str
    kind: Kind
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(words for _, words in self.pieces)

    @property
    def is_development(self) -> bool:
        return zlib.crc32(self.text.encode()) % DEVELOPMENT_ONE_IN == 0

    def tagged(self) -> Tagged:
        spans, start = [], 0
        for role, words in self.pieces:
            if role != Role.OUTSIDE:
                spans.append(Span(role, start, start + len(words)))
            start += len(words)
        return Tagged(self.text, self.kind, tuple(spans))


def load_examples() -> list[Example]:
    examples = []
    for file in sorted(FOLDER.glob("*.txt")):
        language, kind = file.name[:2], Kind.NONE
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("# "):
                kind = Kind[line[2:].upper()]
                continue
            pieces = _parse(line)
            if any(role == Role.ACTION for role, _ in pieces) != (kind >= Kind.RULE):
                raise ValueError(f"{file.name}: only and all rules have an action: {line}")
            examples.append(Example(language, kind, pieces))
    return examples


def _parse(line: str) -> tuple[Piece, ...]:
    pieces, condition = [], Role.LEADING
    for position, part in enumerate(MARKED.split(line)):
        if position % 2 == 0:
            pieces.append((Role.OUTSIDE, part))
        elif part == "| ":
            condition = Role.LEADING
        else:
            role = {"[": condition, "{": Role.ACTION, "<": Role.REASON}[part[0]]
            pieces.append((role, part[1:-1]))
            if role == Role.ACTION:
                condition = Role.TRAILING
    return tuple(piece for piece in pieces if piece[1])
