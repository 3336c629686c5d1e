"""Pairs of a text and a rule, each with the answers that are known for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from cognition.domain.bearing import Question, as_read
from cognition.domain.rules import Wording
from semantics.encoder import get_encoder
from training.consult import corpus
from training.consult.corpus import Entry

APPLIES, AGAINST, HAPPENED, HOLDS = Question
ANSWERS = {
    "s": {APPLIES: 1, AGAINST: 0, HAPPENED: 0},
    "f": {APPLIES: 1, AGAINST: 0, HAPPENED: 1},
    "b": {APPLIES: 1, AGAINST: 1, HAPPENED: 1},
    "p": {APPLIES: 1, AGAINST: 0, HAPPENED: 0},
    "x": {APPLIES: 1, AGAINST: 1, HAPPENED: 0},
    "r": {AGAINST: 0, HAPPENED: 0},
    "n": {APPLIES: 0, AGAINST: 0, HAPPENED: 0},
}
RIVALS = 50
"""A wrong rule is drawn from this many of the nearest wordings, as a search would offer them."""
TOO_ALIKE = 0.7
"""A rule whose condition is this near to the right one's may well apply too."""
PADDED = 0.08
"""The share of texts that gain an idle sentence, as passages of real notes have."""


@dataclass(frozen=True)
class Example:
    text: str
    rule: str
    answers: dict[Question, int]


class Examples:
    def __init__(self, seed: int = 0) -> None:
        self.random = Random(seed)
        self.entries = [entry for entry in corpus.rules() if not entry.kept_back]
        self.idle = corpus.idle_texts()[::2]
        self.wordings = [wording for entry in self.entries for wording in entry.wordings]
        self.conditions = get_encoder().encode([w.condition or w.action for w in self.wordings])
        texts = [*self.idle, *(text for entry in self.entries for _, text in entry.texts)]
        self.vectors = dict(zip(texts, get_encoder().encode(texts), strict=True))

    def draw(self) -> list[Example]:
        """Every text once, with new rivals each time."""
        drawn = [example for entry in self.entries for example in self._of_rule(entry)]
        drawn += [self._wrong(text, self._rivals(text, [])[0]) for text in self.idle]
        narrow = [entry for entry in corpus.narrow_conditions() if not entry.kept_back]
        return drawn + [example for entry in narrow for example in self._of_condition(entry)]

    def _of_rule(self, entry: Entry) -> Iterator[Example]:
        for tag, text in entry.texts:
            # What was done is rarer in the corpus than what arose, so it meets both wordings.
            for wording in self.random.sample(entry.wordings, 1 if tag in "sn" else 2):
                yield Example(self._padded(text), as_read(wording), ANSWERS[tag])
            if tag in "fbpx":
                action = self.random.choice(entry.wordings).action
                yield Example(text, action, {AGAINST: ANSWERS[tag][AGAINST]})
            for rival in self._rivals(text, entry.wordings)[: 2 if tag == "s" else 1]:
                yield self._wrong(text, rival)
        if self.random.random() < 0.2:
            said, wording = (self.random.choice(entry.wordings) for _ in range(2))
            yield Example(_restated(said, entry), as_read(wording), ANSWERS["r"])
        if entry.wordings[0].condition and entry.tagged("s") and self.random.random() < 0.2:
            yield from self._with_a_second_condition(entry)

    def _with_a_second_condition(self, entry: Entry) -> Iterator[Example]:
        """A text that meets a condition does not meet it once another is added."""
        other = self.random.choice([e for e in self.entries if e.wordings[0].condition])
        language = self.random.randrange(2)
        first, second = (e.wordings[language].condition for e in (entry, other))
        text = self.random.choice(entry.tagged("s"))
        yield Example(text, first, {HOLDS: 1})
        yield Example(text, f"{first} {('and', 'y')[language]} {second}", {HOLDS: 0})

    def _of_condition(self, entry: Entry) -> Iterator[Example]:
        for tag, text in entry.texts:
            for wording in entry.wordings:
                yield Example(text, wording.condition, {HOLDS: int(tag == "y")})

    def _rivals(self, text: str, right: Sequence[Wording]) -> list[Wording]:
        nearness = self.conditions @ self.vectors[text]
        for wording in right:
            alike = self.conditions @ self.conditions[self.wordings.index(wording)] > TOO_ALIKE
            nearness[alike] = -1
        nearest = np.argsort(-nearness)
        return [self.wordings[nearest[int(RIVALS * self.random.random() ** 2)]] for _ in range(2)]

    def _wrong(self, text: str, wording: Wording) -> Example:
        return Example(self._padded(text), as_read(wording), {APPLIES: 0})

    def _padded(self, text: str) -> str:
        if self.random.random() >= PADDED:
            return text
        return " ".join(self.random.sample([text, self.random.choice(self.idle)], 2))


def _restated(wording: Wording, entry: Entry) -> str:
    if not wording.condition:
        return f"{wording.action.capitalize()}."
    opening = ("When", "Cuando")[entry.wordings.index(wording)]
    return f"{opening} {wording.condition}, {wording.action}."
