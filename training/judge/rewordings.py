"""Examples from `training/data/rewordings`, in which shared words and shared meaning part ways."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from training import DATA
from training.judge.examples import BREAKS, KEEPS, NEITHER, Example


def draw(random: Random) -> Iterator[Example]:
    for *same, changed, neighbour in _lines("rules"):
        pairs = [(pair, KEEPS) for pair in combinations(same, 2)]
        pairs += [((rule, changed), BREAKS) for rule in random.sample(same, 2)]
        pairs += [((rule, neighbour), NEITHER) for rule in random.sample(same, 2)]
        for pair, stance in pairs:
            text, rule = random.sample(pair, 2)
            yield Example(text, rule, (stance,), applies=None if stance == NEITHER else True)
    for rule, *texts in _lines("conduct"):
        for text, stance in zip(texts, (KEEPS, KEEPS, BREAKS, BREAKS), strict=True):
            yield Example(text, rule, (stance,), applies=True)


def _lines(kind: str) -> Iterator[list[str]]:
    for file in sorted((DATA / "rewordings").glob(f"{kind}-*.txt")):
        yield from (line.split(" | ") for line in file.read_text("utf-8").splitlines() if line)
