"""The judge's answers about a pair of rules, and the chances that they add up to."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cognition.domain.recall import Chances
from cognition.domain.rules import Wording
from cognition.recall.questions import Question, about_actions, about_situations, whole
from semantics.catalogue import PAIR_JUDGE
from semantics.judge import Answer, Judge

CALIBRATION = Path(__file__).with_name("calibration.json")
CERTAIN = np.array([1, 0, 0], dtype=np.float32)
WORTH_A_SECOND_OPINION = 0.1

pair_judge = Judge(PAIR_JUDGE)
stock_judge = Judge()


@dataclass(frozen=True, eq=False)
class Answers:
    actions: NDArray[np.float32]
    situations: NDArray[np.float32]
    """Each has two rows, a to b and b to a, with the probability of every `Answer`."""
    second_opinion: float
    """The stock judge's chance that each whole rule follows from the other."""
    both_conditional: bool
    closeness: float

    def evidence(self) -> dict[str, list[float]]:
        """What speaks for each relation, whichever rule comes first.

        Both need the right actions and the right situations, hence the products. A contradiction
        needs one situation within the other, and a duplicate needs it both ways.
        """
        within = np.sort(self.situations[:, Answer.ENTAILMENT])
        exclusive = np.sort(self.actions[:, Answer.CONTRADICTION])
        same = np.sort(self.actions[:, Answer.ENTAILMENT])
        context = [self.closeness, float(self.both_conditional)]
        return {
            "contradiction": [*_log_odds(exclusive * within.max()), *context],
            "duplicate": [*_log_odds(np.append(same * within, self.second_opinion)), *context],
        }

    def chances(self) -> Chances:
        odds = {
            relation: math.exp(np.dot(_calibration()[relation], [1, *features]))
            for relation, features in self.evidence().items()
        }
        total = 1 + sum(odds.values())
        within = self.situations[:, Answer.ENTAILMENT].tolist()
        return Chances(odds["duplicate"] / total, odds["contradiction"] / total, *within)


def first_look(a: Wording, b: Wording) -> float:
    """The chance that the two actions have no bearing on each other, from one pass."""
    question = min(about_actions(a, b), about_actions(b, a), key=_cost)
    return float(pair_judge.judge([question])[0, Answer.NEUTRAL])


def ask(a: Wording, b: Wording, closeness: float) -> Answers:
    actions = pair_judge.judge([about_actions(a, b), about_actions(b, a)])
    situations = [
        pair_judge.judge([question])[0] if question else CERTAIN
        for question in (about_situations(a, b), about_situations(b, a))
    ]
    alike = actions[:, Answer.ENTAILMENT].max() >= WORTH_A_SECOND_OPINION
    return Answers(
        actions=actions,
        situations=np.array(situations),
        second_opinion=_second_opinion(a, b) if alike else 0.0,
        both_conditional=bool(a.condition and b.condition),
        closeness=closeness,
    )


def _second_opinion(a: Wording, b: Wording) -> float:
    """Tuning made the judge wary of loose paraphrases, which the stock one still recognises."""
    first, second = f"{whole(a)}.", f"{whole(b)}."
    return float(stock_judge.judge([(first, second), (second, first)])[:, Answer.ENTAILMENT].min())


def passes() -> int:
    """How often Active Recall has run either judge in this process."""
    return pair_judge.passes + stock_judge.passes


def _cost(question: Question) -> tuple[int, Question]:
    """The shorter direction is asked first. The text settles ties, so order never matters."""
    return sum(map(len, question)), question


def _log_odds(chances: NDArray[np.float32]) -> list[float]:
    return [math.log(chance / (1 - chance)) for chance in chances.clip(0.01, 0.99)]


@cache
def _calibration() -> dict[str, list[float]]:
    """For each relation: a bias, then a weight for each piece of its evidence."""
    return dict(json.loads(CALIBRATION.read_bytes()))
