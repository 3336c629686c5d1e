"""Changes of mind and repeated lessons, straight from a diary with no review."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.diaries import subject_of, undone, write_diary
from benchmarks.quality.metrics import count, ratio
from benchmarks.quality.scratch import scratch_mind
from benchmarks.quality.tables import Cell
from cognition.inference.pipeline import infer
from cognition.models import Contradiction, Evidence
from cognition.recall.answers import passes
from labelled.lives import Entry, Life
from mindbase.actors import COMMAND_LINE


@dataclass
class Tally:
    changes: list[bool] = field(default_factory=list)
    repeats: list[bool] = field(default_factory=list)
    merges: list[bool] = field(default_factory=list)
    false_alarms: int = 0
    conflicts_merged: int = 0
    proposals: int = 0


def run(options: Options) -> list[Table]:
    lives, tally, before = yardstick.lives(options), Tally(), passes()
    with scratch_mind():
        for life in lives:
            with undone():
                entries = write_diary(life)
                infer(actor=COMMAND_LINE)
                add_up(tally, life, entries)
    rows: list[list[Cell]] = [
        ["changes of mind opened", count(tally.changes)],
        ["other contradictions, for each life", ratio(tally.false_alarms, len(lives))],
        ["repeats of a lesson that joined it", count(tally.repeats)],
        ["merges within one lesson", count(tally.merges)],
        ["changes of mind merged", tally.conflicts_merged],
        ["judge passes for each proposal", ratio(passes() - before, tally.proposals)],
    ]
    return [Table(f"{len(lives)} diaries", ["measure", "value"], rows)]


def add_up(tally: Tally, life: Life, entries: dict[int, Entry]) -> None:
    gave: dict[int, list[Entry]] = defaultdict(list)
    evidence = Evidence.objects.on_record().order_by("id")
    for lineage, thought in evidence.values_list("lineage", "thought"):
        gave[lineage].append(entries[thought])
    tally.proposals += sum(map(len, gave.values()))
    changes = [{name, each.replaces} for name, each in life.lessons.items() if each.replaces]
    opened = list(_between(gave))
    for change in changes:
        tally.changes.append(
            any(change == {a.lesson, b.lesson} for each in opened for a, b in each)
        )
    tally.false_alarms += sum(not any(_at_odds(life, *pair) for pair in each) for each in opened)
    for first, *merged in gave.values():
        tally.merges += [entry.lesson == first.lesson != "" for entry in merged]
        tally.conflicts_merged += sum({first.lesson, e.lesson} in changes for e in merged)
    for entry in (entry for entry in entries.values() if entry.bears_out):
        joined = (other for group in gave.values() if entry in group for other in group)
        tally.repeats.append(any(other.teaches == entry.lesson for other in joined))


def _between(gave: dict[int, list[Entry]]) -> Iterator[list[tuple[Entry, Entry]]]:
    """For each contradiction, the entries behind its two sides."""
    for a, b in Contradiction.objects.filter(open=True).values_list("a__lineage", "b__lineage"):
        yield [(first, second) for first in gave[a] for second in gave[b]]


def _at_odds(life: Life, a: Entry, b: Entry) -> bool:
    """A change of mind, or an occasion that went the other way than its lesson says."""
    if a.lesson != b.lesson:
        return subject_of(life, a.lesson) == subject_of(life, b.lesson)
    return bool(a.lesson) and not all(each.teaches or each.bears_out for each in (a, b))
