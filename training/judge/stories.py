"""Examples from Moral Stories, which people wrote."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from semantics.encoder import get_encoder
from training.judge.examples import BREAKS, KEEPS, Example, rival, unrelated
from training.stories import unmeasured_stories

RIVALS = 30
TOO_ALIKE = 0.6
DEEDS = (("moral_action", KEEPS), ("immoral_action", BREAKS))


class Stories:
    def __init__(self, folder: Path) -> None:
        self.rows = unmeasured_stories(folder)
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
