"""Fit the weights of a rule's relevance on the tuning lives, and show what each bar would do."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from benchmarks.quality import Options, yardstick
from benchmarks.quality.scratch import set_up_django
from cognition.domain.odds import log_odds
from cognition.domain.rules import Wording
from cognition.domain.search import rule_text
from labelled.lives import Life

READ = 6
SIGNS = {"meaning": [0], "and words": [0, 1], "and reading": [0, 1, 2]}
BARS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5)


class Asked(NamedTuple):
    """One question, with a row for each of its nearest rules."""

    signs: NDArray[np.float64]
    right: NDArray[np.bool_]
    has_answer: bool


def main() -> None:
    set_up_django()
    asked = [each for life in yardstick.lives(Options(part="tuning")) for each in _asked(life)]
    signs = np.array([each.signs for each in asked])
    right = np.array([each.right for each in asked])
    answered = np.array([each.has_answer for each in asked])
    for name, columns in SIGNS.items():
        rows = signs[..., columns].reshape(-1, len(columns))
        fit = LogisticRegression(C=np.inf, tol=1e-8, max_iter=1000).fit(rows, right.ravel())
        chances = fit.predict_proba(rows)[:, 1].reshape(right.shape)
        first = right[np.arange(len(asked)), chances.argmax(axis=1)]
        print(f"{name}: bias {fit.intercept_[0]:.2f}, weights {fit.coef_[0].round(2)}")
        for bar in (0, *BARS):
            given = chances.max(axis=1) >= bar
            hits, silent = (first & given)[answered].mean(), (~given)[~answered].mean()
            print(f"  bar {bar:.2f}: right rule first {hits:.2f}, silent for none {silent:.2f}")


def _asked(life: Life) -> Iterator[Asked]:
    from benchmarks.quality.retrieval import questions_of
    from cognition.recall.stances import apply
    from cognition.search.index import encoder
    from cognition.search.overlap import overlaps, stems

    names, answers = list(life.lessons), questions_of(life)
    wordings = [Wording(each.condition, each.action) for each in life.lessons.values()]
    texts = dict(enumerate(map(rule_text, wordings)))
    questions = [*answers, *life.unanswered]
    meanings = encoder().encode(questions) @ encoder().encode(list(texts.values())).T
    for question, meaning in zip(questions, meanings, strict=True):
        nearest = np.argsort(-meaning)[:READ]
        words = overlaps(stems(question), texts, len(texts))
        readings = map(log_odds, apply([(question, wordings[n]) for n in nearest]))
        signs = [[meaning[n], words.get(n, 0), r] for n, r in zip(nearest, readings, strict=True)]
        right = [names[n] in answers.get(question, ()) for n in nearest]
        yield Asked(np.array(signs), np.array(right), question in answers)


if __name__ == "__main__":
    main()
