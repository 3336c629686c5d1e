"""Fits the weights that turn the judge's answers into chances, on pairs it was not trained on."""

import json
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from cognition.domain.episodes import FRAMES
from cognition.domain.recall import UNRELATED_FROM
from cognition.domain.rules import Wording
from cognition.domain.scores import Result
from cognition.recall.answers import CALIBRATION, ask, first_look
from cognition.recall.pairs import LEAST_CLOSENESS, Embedded, closeness, embed, nominate
from labelled.lives import Entry, Life
from labelled.wordings import wordings_of
from training.consult import corpus
from training.judge import rule_corpus
from training.judge.lives import lives
from training.judge.rule_corpus import Reading
from training.judge.rule_pairs import neighbours, roughened, written

PAIRS_PER_FAMILY = 6
NEIGHBOURS = 400
DUPLICATE, CONTRADICTION, COMPATIBLE = "duplicate", "contradiction", "compatible"
LATER = (
    ("r", "", DUPLICATE),
    ("b", FRAMES["en"][Result.BAD], DUPLICATE),
    ("f", FRAMES["en"][Result.GOOD], DUPLICATE),
    ("c", "", CONTRADICTION),
    ("b", FRAMES["en"][Result.GOOD], CONTRADICTION),
    ("a", "", COMPATIBLE),
    ("a", "", COMPATIBLE),
)
"""A line of `training/data/lessons`, the frame that it would get, and how it then stands."""


class Case(NamedTuple):
    a: Embedded
    b: Embedded
    relation: str


def tidy_cases() -> Iterator[Case]:
    random = Random(0)
    drawn = written(held_back=True, per_family=PAIRS_PER_FAMILY, random=random)
    drawn += random.sample(neighbours(held_back=True), NEIGHBOURS)
    relations = {Reading.COMPATIBLE: COMPATIBLE, Reading.DUPLICATE: DUPLICATE}
    for pair in rule_corpus.checks() + roughened(drawn, random):
        a, b = embed([pair.first, pair.second])
        yield Case(a, b, relations.get(pair.reading, CONTRADICTION))


def diary_cases(life: Life) -> Iterator[Case]:
    """Each proposal, with the earlier ones that a mind would nominate."""
    entries = [entry for entry in life.entries if entry.teaches or entry.bears_out]
    read = [(entry, w) for entry in entries for w in wordings_of(entry.marked, life.language)]
    rules = embed([wording for _, wording in read])
    for later, rule in enumerate(rules):
        for earlier in nominate(rule, rules[:later]):
            yield Case(rules[earlier], rule, _relation(life, read[earlier][0], read[later][0]))


def lesson_cases(person: list[corpus.Entry], random: Random) -> Iterator[Case]:
    """Each rule meets one later jotting or lesson, as does the nearest other rule."""
    rules = embed([entry.wordings[0] for entry in person])
    for number, entry in enumerate(person):
        tag, frame, relation = random.choice(LATER)
        [later] = embed([Wording("", frame + entry.tagged(tag)[0])])
        yield Case(rules[number], later, relation)
        others = rules[:number] + rules[number + 1 :]
        yield from (Case(others[near], later, COMPATIBLE) for near in nominate(later, others)[:1])


def _relation(life: Life, earlier: Entry, later: Entry) -> str:
    if earlier.lesson == later.lesson:
        return DUPLICATE
    return CONTRADICTION if life.lessons[later.lesson].replaces == earlier.lesson else COMPATIBLE


def fit_calibration() -> None:
    """Each relation against the compatible pairs, among those that get past the first look."""
    cases = [*tidy_cases(), *(case for life in lives(held_back=True) for case in diary_cases(life))]
    random = Random(0)
    cases += [case for each in corpus.people(held_back=True) for case in lesson_cases(each, random)]
    examined = [
        (ask(a.wording, b.wording, near).evidence(), relation)
        for a, b, relation in cases
        if (near := float(closeness([a], [b])[0, 0])) >= LEAST_CLOSENESS
        and first_look(a.wording, b.wording) < UNRELATED_FROM
    ]
    weights = {}
    for wanted in (DUPLICATE, CONTRADICTION):
        rows = [
            (e[wanted], found == wanted) for e, found in examined if found in (wanted, COMPATIBLE)
        ]
        model = LogisticRegression(C=3).fit(*zip(*rows, strict=True))
        weights[wanted] = np.append(model.intercept_, model.coef_).round(3).tolist()
    CALIBRATION.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    fit_calibration()
