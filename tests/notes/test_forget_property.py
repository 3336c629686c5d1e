"""Over imports, edits, moves, time zones and forgets, nothing else is lost and nothing returns."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from cognition.models import Source, Thought
from cognition.notes.forget import forget
from cognition.notes.ingest import rescan
from tests.minds import OWNER

ZONES = ("UTC", "Europe/Madrid", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata")
LAYOUTS = {
    ".md": ("", "## {day}\n\n{text}\n\n"),
    ".txt": ("", "[{day} 23:30] {text}\n\n"),
    ".csv": ("date,text\n", "{day},{text}\n"),
}
# Lines of a log, all alike but for one word, and lines too short to be barred from other notes.
SHAPES = ("Ran in the park this morning with {}", "Saw {}")
NAMES = [a + b + "q" for a in "BCDFGHJKLM" for b in "aeiouy"]


@dataclass(frozen=True)
class Line:
    day: str
    name: str
    text: str


class Diarist:
    """Keeps files, and what the mind should hold of them."""

    def __init__(self, vault, settings, seed):
        self.vault, self.settings, self.random = vault, settings, Random(seed)
        self.files = {f"0{suffix}": [] for suffix in LAYOUTS}
        self.names, self.numbers = iter(NAMES), count(1)
        self.written, self.forgotten = set(), set()

    def lines(self):
        every = ((name, line) for name, lines in self.files.items() for line in lines)
        return [(name, line) for name, line in every if line.name not in self.forgotten]

    def add(self):
        name, day = next(self.names), f"2024-03-{self.random.randint(28, 31)}"
        file = self.random.choice(list(self.files))
        self.files[file].append(Line(day, name, self.random.choice(SHAPES).format(name)))
        self.written.add(name)

    def edit(self):
        file, line = self.random.choice(self.lines())
        lines = self.files[file]
        lines[lines.index(line)] = replace(line, text=f"{line.text} again")

    def delete(self):
        file, line = self.random.choice(self.lines())
        self.files[file].remove(line)

    def move(self):
        file = self.random.choice(list(self.files))
        (self.vault / file).unlink()
        self.files[f"{next(self.numbers)}/notes{Path(file).suffix}"] = self.files.pop(file)

    def travel(self):
        self.settings.TIME_ZONE = self.random.choice(ZONES)

    def forget_a_name(self):
        name = self.random.choice(sorted(self.written - self.forgotten))
        forget(actor=OWNER, containing=[name.upper()], everywhere=self.random.random() < 0.3)
        self.forgotten.add(name)

    def forget_a_thought(self):
        _, line = self.random.choice(self.lines())
        asked = {"thought_ids": [Thought.objects.present().get(content=line.text).pk]}
        preview = forget(actor=OWNER, dry_run=True, **asked)
        assert all(line.name in thought.content for thought in preview.thoughts)
        # Wordings that nothing ties to it are shown, for the owner to add.
        others = [thought.pk for thought in preview.similar if line.name in thought.content]
        forget(actor=OWNER, thought_ids=asked["thought_ids"] + others)
        self.forgotten.add(line.name)

    def save_and_import(self):
        for name, lines in self.files.items():
            head, row = LAYOUTS[Path(name).suffix]
            text = head + "".join(row.format(**vars(line)) for line in lines) + "\n"
            if not (self.vault / name).exists() or (self.vault / name).read_text() != text:
                self.vault.write(name, text)
        self.vault.ingest() if self.random.random() < 0.5 else rescan(actor=OWNER)

    def check(self):
        present = Thought.objects.present().values_list("content", "timestamp", "note__zone")
        held = [(text, str(timezone.localdate(at, ZoneInfo(zone)))) for text, at, zone in present]
        assert sorted(held) == sorted((line.text, line.day) for _, line in self.lines())
        everything = str([*Thought.objects.values(), *Source.objects.values()])
        assert {
            name for name in self.written if name in everything
        } == self.written - self.forgotten


@pytest.mark.parametrize("seed", range(12))
def test_nothing_else_is_lost_and_nothing_forgotten_returns(vault, settings, seed):
    diarist = Diarist(vault, settings, seed)
    vault.ingest()
    steps = ("add", "edit", "delete", "move", "travel", "forget_a_name", "forget_a_thought")
    for _ in range(8):
        diarist.add()
    for _ in range(16):
        diarist.save_and_import()
        diarist.check()
        step = diarist.random.choice(steps) if diarist.lines() else "add"
        getattr(diarist, step)()
