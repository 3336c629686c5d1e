"""Moral Stories (Emelin et al. 2021, MIT): norms, with deeds that keep and break them."""

import json
from pathlib import Path


def stories(public: Path) -> list[dict[str, str]]:
    return _rows(public / "moral-stories.jsonl")


def unmeasured_stories(public: Path) -> list[dict[str, str]]:
    """Less the norms that the benchmark's Social Chemistry also holds."""
    measured = {_bare(row["rule"]) for row in _rows(public / "social-chemistry.jsonl")}
    return [story for story in stories(public) if _bare(story["norm"]) not in measured]


def _rows(file: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _bare(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))
