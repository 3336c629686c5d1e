"""Search by a word or two that the right note seldom holds, often in the other language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.approved import approve
from benchmarks.quality.cases import Case, load
from benchmarks.quality.metrics import count
from benchmarks.quality.retrieval import akin, baselines
from benchmarks.quality.scratch import scratch_mind
from cognition.domain.modes import EVERYTHING
from cognition.domain.rules import Wording
from cognition.domain.search import rule_text
from cognition.notes.adding import add_thought
from cognition.search.indexing import index_waiting
from cognition.search.listing import find_rules
from cognition.search.thoughts import find_thoughts
from labelled.lives import Life
from mindbase.actors import COMMAND_LINE

TOP = 5


def run(options: Options) -> list[Table]:
    hits, silences = defaultdict(list), defaultdict(list)
    for life in yardstick.lives(replace(options, part="tuning")):
        cases = [case for case in load("searches") if case["life"] == life.name]
        for row, listings in _listed(life, cases):
            for case, lessons in zip(cases, listings, strict=True):
                if case["lesson"]:
                    hits[row].append(not akin(life, case["lesson"]).isdisjoint(lessons[:TOP]))
                else:
                    silences[row].append(not lessons)
    rows = [(*row, count(hits[row]), count(silences[row])) for row in hits]
    columns = ["among", "method", f"in the first {TOP}", "nothing listed when nothing is there"]
    return [Table("Searches", columns, rows, "The bar was chosen on these very cases.")]


def _listed(life: Life, cases: Sequence[Case]) -> Iterator[tuple[tuple[str, str], list[list[str]]]]:
    """For each kind of row and each method, the lessons of what each search lists."""
    queries = [case["text"] for case in cases]
    entries = [entry.marked.text for entry in life.entries]
    wordings = [Wording(each.condition, each.action) for each in life.lessons.values()]
    with scratch_mind():
        thoughts = [add_thought(actor=COMMAND_LINE, content=text).row for text in entries]
        rules = approve(wordings)
        index_waiting()
        by_thought = [list(map(thoughts.index, find_thoughts(q=text))) for text in queries]
        by_rule = [list(map(rules.index, find_rules(EVERYTHING, q=text))) for text in queries]
    for among, texts, lessons, found in (
        ("thoughts", entries, [entry.lesson for entry in life.entries], by_thought),
        ("rules", list(map(rule_text, wordings)), list(life.lessons), by_rule),
    ):
        for method, listings in ({"search": found} | baselines(queries, texts)).items():
            yield (among, method), [[lessons[place] for place in each] for each in listings]
