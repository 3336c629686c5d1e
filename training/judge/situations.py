"""Examples from the tidy rules and texts of `training/data/consult`."""

from collections.abc import Iterator
from random import Random

from cognition.domain.stance import claim_of, supposing
from semantics.encoder import get_encoder
from training.consult import corpus
from training.consult.corpus import Entry
from training.judge.examples import BREAKS, KEEPS, NEITHER, Example, rival, unrelated

STANCES = {"s": (KEEPS, NEITHER), "f": (KEEPS,), "p": (KEEPS,), "b": (BREAKS,), "x": (BREAKS,)}
RIVALS = 30
WITH_A_RIVAL = 0.55
TOO_ALIKE = 0.7
"""A rule whose condition is this near to the right one's may well apply too."""


class Situations:
    def __init__(self) -> None:
        self.entries = [entry for entry in corpus.rules() if not entry.kept_back]
        self.wordings = [wording for entry in self.entries for wording in entry.wordings]
        self.conditions = get_encoder().encode([w.condition or w.action for w in self.wordings])
        texts = [text for entry in self.entries for _, text in entry.texts]
        self.vectors = dict(zip(texts, get_encoder().encode(texts), strict=True))

    def draw(self, random: Random) -> Iterator[Example]:
        for entry in self.entries:
            yield from self._of_rule(entry, random)
            if entry.wordings[0].condition and entry.tagged("s") and random.random() < 0.2:
                yield from self._with_a_second_condition(entry, random)
        for entry in corpus.narrow_conditions():
            for tag, text in () if entry.kept_back else entry.texts:
                for wording in entry.wordings:
                    yield _meets(text, wording.condition, met=tag == "y")

    def _of_rule(self, entry: Entry, random: Random) -> Iterator[Example]:
        own = self.conditions[[self.wordings.index(wording) for wording in entry.wordings]]
        apart = (self.conditions @ own.T).max(axis=1) <= TOO_ALIKE
        for tag, text in entry.texts:
            rule = claim_of(random.choice(entry.wordings)).text
            if tag == "n":
                yield unrelated(text, rule)
            elif tag in STANCES:
                yield Example(text, rule, STANCES[tag], applies=True)
                if random.random() < WITH_A_RIVAL:
                    nearness = self.conditions @ self.vectors[text] * apart
                    other = rival(self.wordings, nearness, RIVALS, random)
                    yield unrelated(text, claim_of(other).text)

    def _with_a_second_condition(self, entry: Entry, random: Random) -> Iterator[Example]:
        """A text that meets a condition does not meet it once another is added."""
        other = random.choice([each for each in self.entries if each.wordings[0].condition])
        language = random.randrange(2)
        first, second = (each.wordings[language].condition for each in (entry, other))
        text = random.choice(entry.tagged("s"))
        yield _meets(text, first, met=True)
        yield _meets(text, f"{first} {('and', 'y')[language]} {second}", met=False)


def _meets(text: str, condition: str, *, met: bool) -> Example:
    return Example(text, supposing(condition), (KEEPS,) if met else (NEITHER, BREAKS))
