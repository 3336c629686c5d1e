"""Examples from the invented lives, whose rules and deeds are in their writers' rough words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from cognition.domain.rules import Wording
from cognition.domain.stance import Stance, claim_of, supposing, told
from cognition.domain.windows import windows
from labelled.lives import Entry, Lesson, Life, read_lives
from semantics.encoder import get_encoder
from training import DATA, is_held_back
from training.judge.examples import BREAKS, KEEPS, NEITHER, Example, rival, unrelated

RIVALS = 8
IN_FULL = 0.3
"""The share of deeds that are told with all their words, down to the ending."""
IDLE_SIZE, IDLE_TEXTS = 70, 6
NUMBER = re.compile(r"\d+")


def lives(*, held_back: bool) -> list[Life]:
    return [life for life in read_lives(DATA / "lives") if is_held_back(life.name) == held_back]


@dataclass(frozen=True)
class Saying:
    """A lesson as typed or stated, or a deed that keeps or breaks it."""

    lesson: str
    text: str
    keeps: bool = True
    teaches: bool = True
    in_full: str = ""
    condition: str = ""

    def told(self, random: Random) -> str:
        return self.in_full if self.in_full and random.random() < IN_FULL else self.text


class Diary:
    def __init__(self, life: Life) -> None:
        self.life = life
        self.typed = {
            name: _stating(name, Wording(lesson.condition, lesson.action))
            for name, lesson in life.lessons.items()
        }
        self.rough = [each for entry in life.entries for each in _sayings(entry, life.language)]
        self.sayings = [*self.typed.values(), *self.rough]
        plain = [entry.marked.body for entry in life.entries if not entry.marked.marks]
        self.idle = [part for text in plain for part in windows(text, IDLE_SIZE)]
        self.vectors = get_encoder().encode([saying.text for saying in self.sayings])

    def draw(self, random: Random) -> Iterator[Example]:
        strays = [(text, "") for text in self.life.unanswered]
        strays += [(text, "") for text in random.sample(self.idle, min(IDLE_TEXTS, len(self.idle)))]
        strays += [(saying.told(random), saying.lesson) for saying in self.rough]
        for name, lesson in self.life.lessons.items():
            yield from self._of_lesson(name, lesson, random)
            yield from self._of_change(name, lesson.replaces, random)
            drafted = random.choice([lesson.clash, lesson.clash, lesson.fine])
            strays += [(text, name) for text in (drafted, *lesson.questions[:2]) if text]
        vectors = get_encoder().encode([text for text, _ in strays])
        for (text, name), vector in zip(strays, vectors, strict=True):
            others = [n for n, each in enumerate(self.sayings) if self._apart(name, each.lesson)]
            other = rival(others, self.vectors[others] @ vector, RIVALS, random)
            yield unrelated(text, self.sayings[other].text)

    def _of_lesson(self, name: str, lesson: Lesson, random: Random) -> Iterator[Example]:
        typed = self.typed[name]
        rough = [saying for saying in self.rough if saying.lesson == name]
        for first, second in combinations([typed, *rough], 2):
            yield _between(first, second, random, agree=True)
        for saying in rough:
            if saying.condition and typed.condition:
                first, second = random.sample([saying, typed], 2)
                yield Example(supposing(first.condition), supposing(second.condition), (KEEPS,))
        for rule in (typed, *random.sample(rough, min(1, len(rough)))):
            against = BREAKS if rule.keeps else KEEPS
            if lesson.clash:
                yield Example(lesson.clash, rule.text, (against,), applies=True)
            if lesson.fine:
                yield Example(lesson.fine, rule.text, (NEITHER, against.opposite))
        for question in lesson.questions[:2]:
            yield Example(question, random.choice([typed, typed, *rough]).text, applies=True)
        if NUMBER.search(lesson.action):
            action = NUMBER.sub(lambda n: _another(int(n[0]), random), lesson.action, count=1)
            changed = _stating(name, Wording(lesson.condition, action))
            stated = [typed, *(each for each in rough if not each.in_full)]
            yield _between(changed, stated[-1], random, agree=False)

    def _of_change(self, later: str, earlier: str, random: Random) -> Iterator[Example]:
        new, old = (
            [saying for saying in self.sayings if saying.lesson == name and saying.teaches]
            for name in (later, earlier)
        )
        for first, second in product(new, old):
            if first.keeps or second.keeps:
                yield _between(first, second, random, agree=False)

    def _apart(self, name: str, other: str) -> bool:
        replaced = self.life.lessons[name].replaces if name else None
        return other not in (name, replaced) and not name == self.life.lessons[other].replaces != ""


def _between(first: Saying, second: Saying, random: Random, *, agree: bool) -> Example:
    """`agree` is said of their lessons. A deed is mostly the text, as the track record asks."""
    stance: Stance = KEEPS if agree == (first.keeps == second.keeps) else BREAKS
    if random.random() < (0.75 if second.in_full else 0.5):
        first, second = second, first
    return Example(first.told(random), second.text, (stance,), applies=True)


def _another(number: int, random: Random) -> str:
    return str(random.choice([number + 1, number + 2, 2 * number + 1, 3 * number or 5]))


def _stating(lesson: str, wording: Wording) -> Saying:
    return Saying(lesson, claim_of(wording).text, condition=wording.condition)


def _sayings(entry: Entry, language: str) -> Iterator[Saying]:
    """Of an entry with several rules or several deeds, it is not known which is the lesson's."""
    marked = entry.marked
    rules = [marks for marks in marked.marks if marks.is_rule]
    deeds = [marks for marks in marked.marks if not marks.is_rule]
    if entry.teaches and len(rules) == 1:
        yield _stating(entry.teaches, rules[0].wording(marked.text, language))
    if entry.lesson and len(deeds) == 1 and len(rules) <= 1:
        [deed] = deeds
        if deed.teaches or not entry.teaches:
            telling = deed.telling(marked.text)
            yield Saying(
                entry.lesson,
                told(telling.situation, telling.deed),
                keeps=deed.kind == "good" if entry.teaches else bool(entry.follows),
                teaches=bool(entry.teaches),
                in_full=" ".join(marked.words(deed.extent).split()),
            )
