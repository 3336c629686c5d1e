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
from cognition.domain.search import rule_text
from cognition.recall.answers import CALIBRATION, ask, first_look
from cognition.recall.pairs import nominate
from labelled.lives import Entry, Life, read_lives
from labelled.wordings import wordings_of
from semantics.encoder import get_search_encoder
from semantics.weights import Floats
from training import DATA
from training.consult import corpus
from training.judge import rule_corpus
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
    a: Wording
    b: Wording
    relation: str


def tidy_cases() -> Iterator[Case]:
    random = Random(0)
    drawn = written(held_back=True, per_family=PAIRS_PER_FAMILY, random=random)
    drawn += random.sample(neighbours(held_back=True), NEIGHBOURS)
    relations = {Reading.COMPATIBLE: COMPATIBLE, Reading.DUPLICATE: DUPLICATE}
    for pair in rule_corpus.checks() + roughened(drawn, random):
        yield Case(pair.first, pair.second, relations.get(pair.reading, CONTRADICTION))


def diary_cases(life: Life) -> Iterator[Case]:
    """Each proposal, with the earlier ones that a mind would nominate."""
    entries = [entry for entry in life.entries if entry.teaches or entry.bears_out]
    read = [(entry, w) for entry in entries for w in wordings_of(entry.marked, life.language)]
    vectors = _encoded([wording for _, wording in read])
    for later, (entry, rule) in enumerate(read):
        for earlier in nominate(dict(enumerate(vectors[:later] @ vectors[later]))):
            if relation := _relation(life, read[earlier][0], entry):
                yield Case(read[earlier][1], rule, relation)


def lesson_cases(person: list[corpus.Entry], random: Random) -> Iterator[Case]:
    """Each rule meets one later jotting or lesson, as does the nearest other rule."""
    rules = [entry.wordings[0] for entry in person]
    vectors = _encoded(rules)
    for number, entry in enumerate(person):
        tag, frame, relation = random.choice(LATER)
        later = Wording("", frame + entry.tagged(tag)[0])
        yield Case(rules[number], later, relation)
        others = {n: near for n, near in enumerate(vectors @ _encoded([later])[0]) if n != number}
        yield from (Case(rules[near], later, COMPATIBLE) for near in nominate(others)[:1])


def _encoded(wordings: list[Wording]) -> Floats:
    return get_search_encoder().encode(list(map(rule_text, wordings)))


def _relation(life: Life, earlier: Entry, later: Entry) -> str | None:
    """Unknown where an occasion of one lesson meets the lesson that replaced it."""
    if earlier.lesson == later.lesson:
        return DUPLICATE
    lessons = life.lessons
    if lessons[later.lesson].replaces == earlier.lesson:
        return CONTRADICTION
    return None if lessons[earlier.lesson].replaces == later.lesson else COMPATIBLE


def fit_calibration() -> None:
    """Each relation against the compatible pairs, among those that get past the first look."""
    lives = read_lives(DATA / "calibration")
    cases = [*tidy_cases(), *(case for life in lives for case in diary_cases(life))]
    random = Random(0)
    cases += [case for each in corpus.people(held_back=True) for case in lesson_cases(each, random)]
    examined = [
        (ask(a, b).evidence(), relation)
        for a, b, relation in cases
        if first_look(a, b) < UNRELATED_FROM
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
