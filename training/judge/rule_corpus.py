"""Reads the model-labelled rules. `training/data/pairs/README.md` has the formats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from cognition.domain.rules import Wording
from training import DATA, is_held_back

FOLDER = DATA / "pairs"
LANGUAGES = ("en", "es")


class Situations(IntEnum):
    SAME = 0
    FIRST_NARROWER = 1
    SECOND_NARROWER = 2
    APART = 3
    UNKNOWN = 4


class Actions(IntEnum):
    """In the order of the judge's answers."""

    SAME = 0
    UNRELATED = 1
    EXCLUSIVE = 2


class Reading(IntEnum):
    COMPATIBLE = 0
    DUPLICATE = 1
    CONFLICT = 2
    FIRST_IS_EXCEPTION = 3
    SECOND_IS_EXCEPTION = 4


@dataclass(frozen=True)
class Pair:
    first: Wording
    second: Wording
    situations: Situations
    actions: Actions

    @property
    def reading(self) -> Reading:
        return {
            (Situations.SAME, Actions.SAME): Reading.DUPLICATE,
            (Situations.SAME, Actions.EXCLUSIVE): Reading.CONFLICT,
            (Situations.FIRST_NARROWER, Actions.EXCLUSIVE): Reading.FIRST_IS_EXCEPTION,
            (Situations.SECOND_NARROWER, Actions.EXCLUSIVE): Reading.SECOND_IS_EXCEPTION,
        }.get((self.situations, self.actions), Reading.COMPATIBLE)

    def swapped(self) -> "Pair":
        situations = {
            Situations.FIRST_NARROWER: Situations.SECOND_NARROWER,
            Situations.SECOND_NARROWER: Situations.FIRST_NARROWER,
        }.get(self.situations, self.situations)
        return Pair(self.second, self.first, situations, self.actions)


@dataclass(frozen=True)
class Family:
    """Situations and actions around one rule: the wordings of each role, in each language."""

    roles: dict[str, dict[str, list[str]]]
    held_back: bool


@dataclass(frozen=True)
class Advice:
    same: list[Wording]
    opposite: list[Wording]
    related: list[Wording]
    held_back: bool


def families() -> list[Family]:
    blocks = (block for text in _texts("families-*") for block in text.strip().split("\n\n"))
    return [
        Family(
            {line[0]: _by_language(line[1:]) for line in block.splitlines()}, is_held_back(block)
        )
        for block in blocks
    ]


def advice() -> list[Advice]:
    return [_advice(line) for text in _texts("advice-*") for line in text.splitlines() if line]


def checks() -> list[Pair]:
    """Pairs written one by one, on subjects of their own. They are never trained on."""
    labels = {
        "C": (Situations.UNKNOWN, Actions.UNRELATED),
        "D": (Situations.SAME, Actions.SAME),
        "X": (Situations.SAME, Actions.EXCLUSIVE),
        "A": (Situations.FIRST_NARROWER, Actions.EXCLUSIVE),
        "B": (Situations.SECOND_NARROWER, Actions.EXCLUSIVE),
    }
    lines = (line for text in _texts("checks") for line in text.splitlines())
    rows = ((line[0], *line[1:].split("||")) for line in lines)
    return [Pair(_wording(a), _wording(b), *labels[mark]) for mark, a, b in rows]


def _texts(pattern: str) -> Iterator[str]:
    return (path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob(f"{pattern}.txt")))


def _by_language(line: str) -> dict[str, list[str]]:
    halves = line.split("//") if line else ["", ""]
    return {
        language: [wording.strip() for wording in half.split("|")]
        for language, half in zip(LANGUAGES, halves, strict=True)
    }


def _advice(line: str) -> Advice:
    pieces = ["=", *re.split(r" ([=!~]) ", line)]
    marked = list(zip(pieces[::2], map(_wording, pieces[1::2]), strict=True))
    same, opposite, related = ([w for mark, w in marked if mark == wanted] for wanted in "=!~")
    return Advice(same, opposite, related, is_held_back(line))


def _wording(text: str) -> Wording:
    condition, _, action = text.rpartition(" > ")
    return Wording(condition.strip(), action.strip())
