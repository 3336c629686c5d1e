"""Batches in which each question must pick its own rule and passage from among the others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from cognition.domain.marks import words
from cognition.domain.rules import Wording
from cognition.domain.search import rule_text
from labelled.blogs import read_blogs
from labelled.lives import Life, read_lives
from labelled.marks import Marked
from labelled.posts import Author, read_authors
from training import DATA
from training.consult import corpus
from training.stories import unmeasured_stories

TOPICS_A_BATCH = 14
TOPICS_OF_POSTS_A_BATCH = 10
TOPICS_OF_RULES_A_BATCH = 24
PLAIN_SHARE = 0.3
"""Of the passages that teach nothing. They cost as much as the others, and teach less."""
PLAIN_A_POST = 0.5
LOOKED_UP_WORDS = (1, 4)


@dataclass
class Topic:
    """Texts that belong together. Questions with no rule or passage must find none."""

    questions: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    passages: list[str] = field(default_factory=list)
    family: str = ""
    """Topics of one family neither answer nor count against each other."""


Batch = list[Topic]
Item = TypeVar("Item")


def epoch(public: Path, random: Random) -> list[Batch]:
    batches = []
    for life in read_lives(DATA / "lives"):
        batches += _dealt(list(_lessons(life, random)), list(_asides(life, random)), random)
    for author in (*read_authors(DATA / "posts", public), *read_blogs(DATA / "blogs")):
        batches += _dealt(*_posts(author, random), random, size=TOPICS_OF_POSTS_A_BATCH)
    for person in corpus.people(held_back=False):
        batches.append([topic for entry in person for topic in _own_rule(entry, random)])
    for topics in (list(_tidy_rules(random)), list(_norms(public, random))):
        batches += _dealt(topics, [], random, size=TOPICS_OF_RULES_A_BATCH)
    return random.sample(batches, len(batches))


def _dealt(
    topics: list[Topic], asides: list[Topic], random: Random, size: int = TOPICS_A_BATCH
) -> list[Batch]:
    hands = max(1, round(len(topics) / size))
    deck = random.sample(topics, len(topics)) + random.sample(asides, len(asides))
    return [deck[hand::hands] for hand in range(hands)]


def _lessons(life: Life, random: Random) -> Iterator[Topic]:
    for name, lesson in life.lessons.items():
        taught = [entry.marked for entry in life.entries if entry.teaches == name]
        later = [e.marked for e in life.entries if name in (e.follows, e.breaks)]
        plans = [plan for plan in (lesson.clash, lesson.fine) if plan]
        subject = " ".join(re.findall(r"[^\W\d_]+", name))
        typed = rule_text(Wording(lesson.condition, lesson.action))
        read = _as_read(taught[0], life.language)
        yield Topic(
            [*lesson.questions, *_some(plans, 0.7, random), *_some([subject], 0.3, random)],
            [random.choice([typed, typed, *read[:1]])],
            [each.text for each in [random.choice(taught), *_some(later, 0.5, random)]],
            lesson.replaces or name,
        )


def _asides(life: Life, random: Random) -> Iterator[Topic]:
    yield from (Topic([question]) for question in life.unanswered)
    plain = [entry.marked.text for entry in life.entries if not entry.lesson]
    yield from _plain(plain, PLAIN_SHARE, random)


def _plain(passages: Sequence[str], share: float, random: Random) -> Iterator[Topic]:
    """Half are looked up by a few of their words, or the encoder would learn to hide them all."""
    for passage in random.sample(passages, round(share * len(passages))):
        parts, length = re.findall(r"\w{4,}", passage), random.randint(*LOOKED_UP_WORDS)
        start = random.randrange(max(1, len(parts) - length))
        yield Topic(_some([" ".join(parts[start : start + length])], 0.5, random), [], [passage])


def _posts(author: Author, random: Random) -> tuple[list[Topic], list[Topic]]:
    asked = [
        Topic(list(p.questions), _as_read(p.marked, author.language)[:1], [p.marked.text])
        for p in author.passages
        if p.questions
    ]
    plain = [p.marked.text for p in author.passages if not p.questions and not p.marked.marks]
    return asked, list(_plain(plain, min(1, PLAIN_A_POST * len(asked) / len(plain)), random))


def _as_read(marked: Marked, language: str) -> list[str]:
    """The rules that a faultless reader would propose."""
    return [
        rule_text(marks.wording(marked.text, language), words(marked.text, marks.why))
        for marks in marked.marks
        if marks.teaches
    ]


def _tidy_rules(random: Random) -> Iterator[Topic]:
    """The only examples whose question and rule may be in different languages."""
    for entry in corpus.rules():
        if texts := entry.tagged("sfbpx"):
            rule, translated = random.sample(entry.wordings, 2)
            asked = random.sample(texts, min(2, len(texts)))
            asked += _some([translated.condition or translated.action], 0.2, random)
            yield Topic(asked, [rule_text(rule)])


def _own_rule(entry: corpus.Entry, random: Random) -> Iterator[Topic]:
    """With a neighbouring rule, and a question that nothing answers, to tell it from."""
    typed = rule_text(entry.wordings[0])
    yield Topic(
        [*entry.tagged("s"), *_some(entry.tagged("xp"), 0.7, random)],
        [random.choice([typed, typed, typed, *entry.tagged("r")])],
        _some(entry.tagged("fb"), 0.8, random),
    )
    yield Topic(questions=_some(entry.tagged("q"), 0.5, random))
    yield Topic(rules=_some(entry.tagged("a"), 0.4, random))


def _norms(public: Path, random: Random) -> Iterator[Topic]:
    for story in unmeasured_stories(public):
        deed = story[random.choice(["moral_action", "immoral_action"])]
        yield Topic([deed], [story["norm"]])


def _some(items: Sequence[Item], chance: float, random: Random) -> list[Item]:
    """One of them, or none."""
    return [random.choice(items)] if items and random.random() < chance else []
