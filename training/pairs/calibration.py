"""Fits the weights that turn the judge's answers into chances, on pairs it was not trained on."""

import json
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from cognition.domain.recall import UNRELATED_FROM
from cognition.recall.answers import CALIBRATION, first_look
from cognition.recall.pairs import LEAST_CLOSENESS, embed, examine
from training.pairs import corpus
from training.pairs.corpus import Example, Reading
from training.pairs.examples import neighbours, roughened, written

PAIRS_PER_FAMILY = 10
READINGS = {
    "duplicate": [Reading.DUPLICATE],
    "contradiction": [Reading.CONFLICT, Reading.FIRST_IS_EXCEPTION, Reading.SECOND_IS_EXCEPTION],
}


def held_back() -> list[Example]:
    drawn = written(held_back=True, per_family=PAIRS_PER_FAMILY) + neighbours(held_back=True)
    return corpus.checks() + roughened(drawn)


def suspects(examples: Sequence[Example]) -> list[Example]:
    return [e for e in examples if first_look(e.first, e.second) < UNRELATED_FROM]


def fit_calibration() -> None:
    """Each relation against the compatible pairs, among those that a mind would nominate."""
    examined = [(e, examine(*embed([e.first, e.second]))) for e in suspects(held_back())]
    weights = {}
    for relation, readings in READINGS.items():
        rows = [
            (answers.evidence()[relation], example.reading in readings)
            for example, answers in examined
            if answers.closeness >= LEAST_CLOSENESS
            and example.reading in (Reading.COMPATIBLE, *readings)
        ]
        model = LogisticRegression(C=3).fit(*zip(*rows, strict=True))
        weights[relation] = np.append(model.intercept_, model.coef_).round(3).tolist()
    CALIBRATION.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    fit_calibration()
