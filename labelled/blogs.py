"""Invented blogs: one author a file, one marked passage a line, each followed by its questions."""

from pathlib import Path

from labelled.marks import parse, split_line
from labelled.posts import Author, Passage


def read_blogs(folder: Path) -> list[Author]:
    return [_author(file) for file in sorted(folder.glob("*.txt"))]


def _author(file: Path) -> Author:
    asked: list[tuple[str, list[str]]] = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if line.startswith("? "):
            asked[-1][1].append(line.removeprefix("? "))
        else:
            asked.append((line, []))
    passages = [Passage(file.name, parse(*split_line(line)), (*each,)) for line, each in asked]
    return Author(file.stem[3:], file.stem[:2], passages)
