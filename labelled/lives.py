"""Invented lives: a diary each, with its lessons and what its writer might later ask."""

import tomllib
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from labelled.marks import Marked, parse


class Entry(BaseModel, extra="forbid"):
    on: date
    text: str
    heading: str = ""
    teaches: str = ""
    follows: str = ""
    breaks: str = ""
    result: Literal["good", "bad", "mixed", "unknown"] = "unknown"

    @cached_property
    def marked(self) -> Marked:
        return parse(self.text, self.heading)

    @property
    def lesson(self) -> str:
        """The one that it is about, in any way."""
        return self.teaches or self.follows or self.breaks

    @property
    def bears_out(self) -> bool:
        """It follows a lesson and ends well, or breaks one and ends badly."""
        return bool({"good": self.follows, "bad": self.breaks}.get(self.result))


class Lesson(BaseModel, extra="forbid"):
    condition: str = Field(alias="if")
    action: str = Field(alias="then")
    questions: list[str]
    clash: str = ""
    fine: str = ""
    replaces: str = ""


class Life(BaseModel, extra="forbid"):
    name: str
    about: str
    language: Literal["en", "es"]
    unanswered: list[str]
    entries: list[Entry]
    lessons: dict[str, Lesson]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        named = {entry.lesson for entry in self.entries}
        named |= {lesson.replaces for lesson in self.lessons.values()}
        if unknown := named - {"", *self.lessons}:
            raise ValueError(f"no such lessons: {sorted(unknown)}")
        if untaught := self.lessons.keys() - {entry.teaches for entry in self.entries}:
            raise ValueError(f"no entry teaches: {sorted(untaught)}")
        for entry in self.entries:
            if entry.marked.holds == "nothing" and entry.teaches:
                raise ValueError(f"teaches, but has no rule and no good or bad deed: {entry.text}")
        return self


def read_life(file: Path) -> Life:
    return Life(name=file.stem, **tomllib.loads(file.read_text(encoding="utf-8")))


def read_lives(folder: Path) -> list[Life]:
    return [read_life(file) for file in sorted(folder.glob("*.toml"))]
