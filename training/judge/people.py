"""Examples from `training/data/lessons`, where each rule has plans, deeds and rules around it."""

from collections.abc import Iterator
from random import Random

from cognition.domain.stance import Stance, claim_of
from semantics.encoder import get_encoder
from training.consult.corpus import Entry
from training.judge.examples import BREAKS, KEEPS, NEITHER, Example, rival, unrelated

STANCES = {"x": BREAKS, "b": BREAKS, "p": KEEPS, "f": KEEPS}
OTHER_RULES = {"r": KEEPS, "c": BREAKS, "a": NEITHER}
RIVALS = 4
ROUGH, AS_A_DEED = 0.15, 0.15
"""The shares of examples whose rule is the diary's jotting, or a deed, as a lesson's frame has."""


class Person:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.typed = [claim_of(entry.wordings[0]).text for entry in entries]
        self.vectors = get_encoder().encode(self.typed)

    def draw(self, random: Random) -> Iterator[Example]:
        for number, entry in enumerate(self.entries):
            yield from _of_rule(entry, self.typed[number], random)
            strays = [random.choice(entry.tagged(tags)) for tags in ("s", "sxx", "fbrc")]
            others = [n for n in range(len(self.entries)) if n != number]
            for text, vector in zip(strays, get_encoder().encode(strays), strict=True):
                other = rival(others, self.vectors[others] @ vector, RIVALS, random)
                yield unrelated(text, _worded(self.entries[other], self.typed[other], random)[0])


def _of_rule(entry: Entry, typed: str, random: Random) -> Iterator[Example]:
    for question in random.sample(entry.tagged("s"), 2):
        yield Example(question, _worded(entry, typed, random)[0], applies=True)
    for tag, text in entry.texts:
        rule, stands = _worded(entry, typed, random)
        rule, stands = (typed, KEEPS) if rule == text else (rule, stands)
        if tag in STANCES:
            yield Example(text, rule, (_seen_from(stands, STANCES[tag]),), applies=True)
        elif tag in OTHER_RULES:
            first, second = random.sample([text, rule], 2)
            stance = _seen_from(stands, OTHER_RULES[tag])
            yield Example(first, second, (stance,), applies=None if tag == "a" else True)
        elif tag == "n":
            yield Example(text, rule, (NEITHER, stands))
        elif tag == "q" and random.random() < 0.5:
            yield unrelated(text, rule)


def _worded(entry: Entry, typed: str, random: Random) -> tuple[str, Stance]:
    """What stands for the rule, and how that itself stands to the rule."""
    luck = random.random()
    if luck < AS_A_DEED:
        tag = random.choice("fbb")
        return entry.tagged(tag)[0], STANCES[tag]
    return entry.tagged("r")[0] if luck < AS_A_DEED + ROUGH else typed, KEEPS


def _seen_from(stands: Stance, stance: Stance) -> Stance:
    return stance if stands == KEEPS else stance.opposite
