"""Examples from Moral Stories (Emelin et al. 2021, MIT), which people wrote."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from semantics.encoder import get_encoder
from training.judge.examples import BREAKS, KEEPS, Example, rival, unrelated

RIVALS = 30
TOO_ALIKE = 0.6
DEEDS = (("moral_action", KEEPS), ("immoral_action", BREAKS))


class Stories:
    def __init__(self, folder: Path) -> None:
        """Leaves out the norms that are also in Social Chemistry, on which consult is measured."""
        measured = {_letters(row["rule"]) for row in _rows(folder / "social-chemistry.jsonl")}
        rows = _rows(folder / "moral-stories.jsonl")
        self.rows = [row for row in rows if _letters(row["norm"]) not in measured]
        self.norms = [row["norm"].rstrip(".") for row in self.rows]
        self.vectors = get_encoder().encode(self.norms)

    def draw(self, random: Random) -> Iterator[Example]:
        for row, norm, vector in zip(self.rows, self.norms, self.vectors, strict=True):
            field, stance = random.choice(DEEDS)
            if random.random() < 0.7:
                yield Example(row[field], norm, (stance,), applies=True)
            else:
                nearness = self.vectors @ vector
                nearness[nearness > TOO_ALIKE] = 0
                yield unrelated(row[field], rival(self.norms, nearness, RIVALS, random))


def _rows(file: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))
