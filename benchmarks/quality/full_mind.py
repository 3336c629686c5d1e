"""Active Recall among thousands of rules, where nomination can miss and false alarms add up."""

from pathlib import Path

from django.conf import settings
from django.db.models import Q

from benchmarks.quality import Options, Table
from benchmarks.quality.cases import Case, by_language, load
from benchmarks.quality.metrics import ratio, share
from benchmarks.quality.scratch import scratch_mind
from benchmarks.quality.tables import Cell
from cognition.inference.pipeline import infer
from cognition.models import Contradiction, Evidence, Heuristic
from cognition.notes.adding import add_thought
from cognition.notes.ingest import ingest
from cognition.recall.answers import passes
from mindbase.actors import COMMAND_LINE

VAULT = Path("notes", "obsidian-handbook")


def run(options: Options) -> list[Table]:
    folder = options.data / VAULT if options.data else Path(settings.EXAMPLES_DIR)
    with scratch_mind():
        return [fill(folder), plant(load("planted"))]


def fill(folder: Path) -> Table:
    ingest(actor=COMMAND_LINE, paths=[folder], remember=False)
    before = passes()
    merged = infer(actor=COMMAND_LINE).run.merged
    rules, opened = Heuristic.objects.count(), Contradiction.objects.count()
    rows: list[list[Cell]] = [
        ["rules", rules],
        ["merged as duplicates", merged],
        ["contradictions", opened],
        ["contradictions per 1,000 rules", ratio(1000 * opened, rules)],
        ["judge passes per new rule", ratio(passes() - before, rules + merged)],
    ]
    note = "The notes are unlabelled, so the contradictions are an upper bound on the false ones."
    return Table(f"A mind read from {folder.name}", ["measure", "value"], rows, note)


def plant(cases: list[Case]) -> Table:
    """Every first note goes in before any second one, as a change of mind comes later."""
    firsts, seconds = (
        [add_thought(actor=COMMAND_LINE, content=case[side]).row.pk for case in cases]
        for side in "ab"
    )
    infer(actor=COMMAND_LINE)
    outcomes = [_outcome(*thoughts) for thoughts in zip(firsts, seconds, strict=True)]
    rows: list[list[Cell]] = [
        [language, len(group), *(share(o == kind for o in group) for kind in OUTCOMES)]
        for language, group in by_language(cases, outcomes).items()
    ]
    return Table("Planted conflicts", ["language", "pairs", *OUTCOMES], rows)


FOUND, NOT_READ, MERGED, MISSED = OUTCOMES = ("found", "no rule read", "merged", "missed")


def _outcome(*thought_ids: int) -> str:
    first, second = (
        set(Evidence.objects.filter(thought=pk).values_list("lineage", flat=True))
        for pk in thought_ids
    )
    if not (first and second):
        return NOT_READ
    between = Q(a__lineage__in=first, b__lineage__in=second)
    between |= Q(a__lineage__in=second, b__lineage__in=first)
    if Contradiction.objects.filter(between).exists():
        return FOUND
    return MERGED if first & second else MISSED
