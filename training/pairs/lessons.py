"""Turns labelled pairs of rules into the judge's questions, with their right answers."""

from collections.abc import Iterable, Iterator
from random import Random

from cognition.recall.questions import Question, about_actions, about_situations
from semantics.judge import Answer
from training.pairs.corpus import Actions, Example, Situations
from training.pairs.examples import neighbours, roughened, written

PAIRS_PER_FAMILY = 10
NEIGHBOURS_PER_ROUND = 4500


Lesson = tuple[Question, Answer]

WITHIN = {
    Situations.SAME: Answer.ENTAILMENT,
    Situations.FIRST_NARROWER: Answer.ENTAILMENT,
    Situations.SECOND_NARROWER: Answer.NEUTRAL,
    Situations.APART: Answer.CONTRADICTION,
    Situations.UNKNOWN: Answer.NEUTRAL,
}


def lessons(examples: Iterable[Example]) -> list[Lesson]:
    return [lesson for example in examples for lesson in _lessons(example)]


def _lessons(example: Example) -> Iterator[Lesson]:
    first, second, situations = example.first, example.second, example.situations
    if not (first.condition and second.condition):
        yield about_actions(first, second), _of_whole_rules(example)
    elif situations != Situations.UNKNOWN:
        yield about_actions(first, second), Answer(example.actions)
    question = about_situations(first, second)
    if question and (first.condition or situations != Situations.UNKNOWN):
        yield question, WITHIN[situations]


def _of_whole_rules(example: Example) -> Answer:
    narrows = example.situations == Situations.FIRST_NARROWER and example.actions == Actions.SAME
    if narrows or example.situations == Situations.APART:
        return Answer.NEUTRAL
    return Answer(example.actions)


def draw(seed: int) -> list[Lesson]:
    """One round's worth. Each seed gives other pairs from the same rules."""
    examples = written(held_back=False, per_family=PAIRS_PER_FAMILY, seed=seed)
    examples += [example.swapped() for example in written(held_back=False, per_family=0)]
    # Real notes run longer than most of the corpus, so longer pairs are drawn more often.
    near = neighbours(held_back=False)
    lengths = [len(example.first.action + example.second.action) for example in near]
    examples += Random(seed).choices(near, [n**2 for n in lengths], k=NEIGHBOURS_PER_ROUND)
    return list(dict.fromkeys(lessons(roughened(examples))))
