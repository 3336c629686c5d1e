"""Decision records in MADR's and Nygard's forms, and notes that state a problem."""

import re
from collections.abc import Sequence

from cognition.notes.importers.notes import DecisionRecord, Passage
from cognition.notes.importers.words import fold, is_one_of, words

NUMBERING = re.compile(r"^(?:[A-Z]{2,4}[- ]?\d+\s*[.:)—–-]?|\d+\s*[.:)—–]|\d+ -|0\d+)\s+")


def find_record(title: str, status: str, passages: Sequence[Passage]) -> DecisionRecord | None:
    decision = _section(passages, "decision")
    problem = _section(passages, "problem") or (_section(passages, "context") if decision else ())
    if not problem:
        return None
    status = status or next((passage.text for passage in _section(passages, "status")), "")
    decided = bool(decision) and not fold(status).startswith(words("values", "undecided"))
    return DecisionRecord(NUMBERING.sub("", title), problem, decision, decided)


def _section(passages: Sequence[Passage], name: str) -> tuple[Passage, ...]:
    return tuple(
        passage
        for passage in passages
        if passage.headings and is_one_of(NUMBERING.sub("", passage.headings[-1]), "sections", name)
    )
