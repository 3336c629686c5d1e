"""Fits the weights of relevance, and the bar, on the rules that no model was trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from random import Random

import numpy as np
from numpy.typing import NDArray

from cognition.consult.overlap import overlaps, stems
from cognition.consult.situations import Nominee, read, seek, sought
from cognition.domain.bearing import Bearing, log_odds, promise
from cognition.domain.consult import MOST_RULES, least_relevance
from cognition.recall.pairs import embed
from training.consult import corpus

SIZES = (5, 20, 80)
TRIALS = 20
UNMATCHED = 0.25


@dataclass(frozen=True)
class Case:
    tag: str
    text: str
    rule: int | None
    read: dict[int, Bearing]


def kept_back() -> list[corpus.Entry]:
    return [entry for entry in corpus.rules() if entry.kept_back]


def cases(tags: str = "s", most: int = MOST_RULES) -> Iterator[Case]:
    """Each text, read against its likeliest rules. Rules alternate between the two languages."""
    entries = kept_back()
    wordings = [entry.wordings[number % 2] for number, entry in enumerate(entries)]
    rules = np.array([sought(rule.vectors) for rule in embed(wordings)])
    written = {number: f"{w.condition} {w.action}" for number, w in enumerate(wordings)}
    texts: list[tuple[str, int | None, str]] = [
        (tag, number, text) for number, entry in enumerate(entries) for tag, text in entry.texts
    ]
    texts += [("s", None, text) for text in corpus.idle_texts()[1::2]]
    for tag, rule, text in (row for row in texts if row[0] in tags):
        words = overlaps(stems(text), written, len(written))
        nominees = {
            number: Nominee(text, wordings[number], meaning, words.get(number, 0))
            for number, meaning in enumerate((rules @ seek([text])[0]).tolist())
        }
        best = nlargest(most, nominees.items(), lambda one: promise(one[1].meaning, one[1].words))
        bearings = read([nominee for _, nominee in best])
        yield Case(tag, text, rule, dict(zip(dict(best), bearings, strict=True)))


def fit(all_cases: Sequence[Case]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method: the bias, then meaning, words and reading."""
    rows = [(b, rule == case.rule) for case in all_cases for rule, b in case.read.items()]
    signs = np.array([(1, b.meaning, b.words, log_odds(b.reading)) for b, _ in rows])
    right = np.array([is_right for _, is_right in rows])
    weights, ridge = np.zeros(4), 0.05
    for _ in range(20):
        chance = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (right - chance) - ridge * weights
        curve = (signs.T * chance * (1 - chance)) @ signs + ridge * np.eye(4)
        weights += np.linalg.solve(curve, slope)
    return weights


def accuracy(all_cases: Sequence[Case], size: int) -> tuple[float, float, float]:
    """In random minds of this size: overall, for matched situations, and for unmatched ones."""
    random, rules = Random(0), range(len(kept_back()))
    found, silent = [], []
    for case in [*all_cases] * TRIALS:
        others = random.sample([rule for rule in rules if rule != case.rule], size)
        silent.append(not _given(case, others))
        if case.rule is not None:
            found.append(case.rule in _given(case, [case.rule, *others[1:]])[:3])
    hits, silences = float(np.mean(found)), float(np.mean(silent))
    return (1 - UNMATCHED) * hits + UNMATCHED * silences, hits, silences


def _given(case: Case, mind: Sequence[int]) -> list[int]:
    relevances = {rule: case.read[rule].relevance for rule in mind if rule in case.read}
    least = least_relevance(list(relevances.values()), len(mind))
    ranked = sorted(relevances, key=lambda rule: -relevances[rule])
    return [rule for rule in ranked if relevances[rule] >= least]


def report() -> None:
    all_cases = list(cases())
    print("BIAS, MEANING, WORDS, READING =", *fit(all_cases).round(2))
    print("With the weights and the bar that are in the source now:")
    for size in SIZES:
        overall, hits, silences = accuracy(all_cases, size)
        print(f"{size} rules: {overall:.3f} (in the top 3 {hits:.3f}, silent {silences:.3f})")
