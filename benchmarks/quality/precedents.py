"""Consult on notes that were read and never reviewed: is a right rule or precedent given?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.metrics import count
from benchmarks.quality.retrieval import baselines, questions_of
from benchmarks.quality.scratch import scratch_mind
from cognition.consult.asking import consult
from cognition.domain.thoughts import digest_of
from cognition.inference.pipeline import infer
from cognition.models import Thought
from cognition.rules.lookup import quotes_of
from cognition.search.indexing import index_waiting
from labelled.lives import Life
from labelled.marks import Marked
from labelled.posts import Author
from mindbase.actors import COMMAND_LINE
from mindbase.audit import acting

TOP = 3


@dataclass(frozen=True)
class Notes:
    passages: Sequence[tuple[Marked, date | None]]
    answers: dict[str, set[int]]
    """Each question, with the places of the passages that answer it."""


def run(options: Options) -> list[Table]:
    authors = yardstick.authors(options)
    sets = {
        "real authors": [_pooled(authors)] if authors else [],
        "rough diaries": [_diary(life) for life in yardstick.lives(options)],
    }
    rows = []
    for name, minds in sets.items():
        hits = defaultdict(list)
        for notes in minds:
            for method, is_right in (*_consulted(notes), *_searched(notes)):
                hits[method].append(is_right)
        size = sum(len(notes.passages) for notes in minds)
        rows += [(name, size, method, count(each)) for method, each in hits.items()]
    note = "A rule is right when a right passage gave it. The authors share one mind."
    return [Table("Right in the top 3", ["set", "passages", "method", "questions"], rows, note)]


def _diary(life: Life) -> Notes:
    answers = {
        question: {place for place, entry in enumerate(life.entries) if entry.lesson in lessons}
        for question, lessons in questions_of(life).items()
    }
    return Notes([(entry.marked, entry.on) for entry in life.entries], answers)


def _pooled(authors: Sequence[Author]) -> Notes:
    passages = [passage for author in authors for passage in author.passages]
    answers = {asked: {place} for place, each in enumerate(passages) for asked in each.questions}
    return Notes([(each.marked, None) for each in passages], answers)


def _consulted(notes: Notes) -> Iterator[tuple[str, bool]]:
    with scratch_mind():
        with acting(COMMAND_LINE, "import") as act:
            thoughts = act.create_all([_thought(*passage) for passage in notes.passages])
        infer(actor=COMMAND_LINE)
        index_waiting()
        for question, places in notes.answers.items():
            right = {thoughts[place].pk for place in places}
            answer = consult(actor=COMMAND_LINE, situation=question, limit=TOP)
            gave = ({q.thought_id for q in quotes_of(one.match.rule)} for one in answer.applicable)
            rules = [bool(right & sources) for sources in gave]
            precedents = [one.thought.pk in right for one in answer.precedents]
            yield "consult: 3 rules and 3 precedents", any(rules + precedents)
            yield "consult: the first 3 of those", any((rules + precedents)[:TOP])
            yield "consult: precedents alone", any(precedents)


def _thought(marked: Marked, day: date | None) -> Thought:
    return Thought(
        content=marked.body,
        digest=digest_of(marked.body),
        headings=[marked.heading] if marked.heading else [],
        timestamp=day and datetime.combine(day, time(12), UTC),
    )


def _searched(notes: Notes) -> Iterator[tuple[str, bool]]:
    texts = [marked.text for marked, _ in notes.passages]
    for method, rankings in baselines(list(notes.answers), texts).items():
        for right, ranking in zip(notes.answers.values(), rankings, strict=True):
            yield method, not right.isdisjoint(ranking[:TOP])
