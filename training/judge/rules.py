"""Examples from the tidy pairs of rules of `training/data/pairs`."""

from collections.abc import Iterator
from random import Random

from cognition.domain.stance import Stance
from cognition.recall.questions import about_rules, about_situations
from training.judge.examples import BREAKS, KEEPS, NEITHER, Example
from training.judge.rule_corpus import Actions, Pair, Situations
from training.judge.rule_pairs import neighbours, roughened, written

PAIRS_PER_FAMILY = 22
NEIGHBOURS = 2000
WITHIN = {
    Situations.SAME: (KEEPS,),
    Situations.FIRST_NARROWER: (KEEPS,),
    Situations.SECOND_NARROWER: (NEITHER,),
    Situations.APART: (BREAKS,),
    Situations.UNKNOWN: (NEITHER, BREAKS),
}


class Rules:
    def __init__(self) -> None:
        self.near = neighbours(held_back=False)

    def draw(self, random: Random) -> Iterator[Example]:
        pairs = written(held_back=False, per_family=PAIRS_PER_FAMILY, random=random)
        # Real notes run longer than most of the corpus, so longer pairs are drawn more often.
        weights = [len(pair.first.action + pair.second.action) for pair in self.near]
        pairs += random.choices(self.near, weights, k=NEIGHBOURS)
        for pair in roughened(pairs, random):
            yield Example(*about_rules(pair.first, pair.second), (_stance(pair),))
            question = about_situations(pair.first, pair.second)
            if question and (pair.first.condition or pair.situations != Situations.UNKNOWN):
                yield Example(*question, WITHIN[pair.situations])


def _stance(pair: Pair) -> Stance:
    narrows = pair.situations == Situations.FIRST_NARROWER and pair.actions == Actions.SAME
    return NEITHER if narrows or pair.situations == Situations.APART else Stance(pair.actions)
