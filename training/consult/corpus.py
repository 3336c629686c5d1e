"""The model-labelled rules and texts in training/data/consult and lessons. Each has a README."""

from dataclasses import dataclass, field
from pathlib import Path

from cognition.domain.rules import Wording
from training import DATA, is_held_back

FOLDER = DATA / "consult"
KEPT_BACK = 4
"""One entry in this many is never trained on; the weights of the score are fitted on those."""


@dataclass(eq=False)
class Entry:
    """A rule in one language or both, with the (tag, text) pairs that were written for it."""

    wordings: list[Wording]
    kept_back: bool
    texts: list[tuple[str, str]] = field(default_factory=list)

    def tagged(self, tags: str) -> list[str]:
        return [text for tag, text in self.texts if tag in tags]


def rules() -> list[Entry]:
    groups = ("conduct", "situations", "extra")
    files = [file for group in groups for file in sorted(FOLDER.glob(f"{group}-*.txt"))]
    return [entry for file in files for entry in _entries(file)]


def people(*, held_back: bool) -> list[list[Entry]]:
    """Each invented person's rules, in one language."""
    files = sorted((DATA / "lessons").glob("*.txt"))
    return [_entries(file) for file in files if is_held_back(file.stem) == held_back]


def narrow_conditions() -> list[Entry]:
    return _entries(FOLDER / "exceptions.txt")


def _entries(file: Path) -> list[Entry]:
    entries: list[Entry] = []
    for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
        tag, text = line.split(" ", 1)
        if tag in "=?":
            parts = (wording.partition(">") for wording in text.split("|"))
            wordings = [
                Wording(condition.strip(), action.strip()) for condition, _, action in parts
            ]
            kept_back = len(entries) % KEPT_BACK == 1 and not file.name.startswith("extra")
            entries.append(Entry(wordings, kept_back))
        else:
            entries[-1].texts.append((tag, text))
    return entries
