"""The week's page and fidelity, on diaries whose entries say which lesson they follow or break."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.diaries import current_lessons, subject_of, undone, write_diary
from benchmarks.quality.metrics import count
from benchmarks.quality.scratch import scratch_mind
from benchmarks.quality.tables import Cell
from cognition.domain.mirror import FITS, SAME_LESSON
from cognition.inference.pipeline import infer
from cognition.mirror.fidelity import Case, fidelity
from cognition.mirror.lessons import Lesson, lessons_of, live_rules
from cognition.mirror.likeness import kin_of, lessons_fitting
from cognition.models import Thought
from cognition.review.feedback import review_all
from cognition.track_record.tracking import track
from labelled.lives import Entry, Life
from mindbase.actors import COMMAND_LINE

OFFSETS = (-0.02, -0.01, 0, 0.01, 0.02)
"""Around each bar, on the tuning part."""
MERGED_ONLY = 2.0
"""A bar that no cosine reaches."""


@dataclass
class Found:
    right: list[bool] = field(default_factory=list)
    """Of each earlier passage that was shown, whether it is about the same lesson."""
    reached: list[bool] = field(default_factory=list)
    """Of each entry that returns to a lesson, whether it was shown such a passage."""


class Diary:
    """A life, read into the current database."""

    def __init__(self, life: Life) -> None:
        self.life, self.entries = life, write_diary(life)
        infer(actor=COMMAND_LINE)
        self.lessons = lessons_of(live_rules().values_list("lineage", flat=True))

    def entries_of(self, lesson: Lesson) -> list[Entry]:
        return [self.entries[quote.thought_id or 0] for quote in lesson.quotes]

    def repeats(self, bar: float) -> dict[int, list[Entry]]:
        """For each thought that gave a lesson, the entries that are grouped with it."""
        kin = kin_of(self.lessons.keys(), bar)
        alike: dict[int, list[Entry]] = defaultdict(list)
        for lineage, lesson in self.lessons.items():
            group = [
                e for pk in (lineage, *kin[lineage]) for e in self.entries_of(self.lessons[pk])
            ]
            for quote in lesson.quotes:
                alike[quote.thought_id or 0] += group
        return alike

    def fits(self, bar: float) -> dict[int, list[Entry]]:
        """For each thought, the nearest earlier lesson, as if it were another project's."""
        near = lessons_fitting(self.entries.keys(), bar)
        firsts = {pk: self.entries_of(lesson)[0] for pk, lesson in self.lessons.items()}
        return {
            pk: [firsts[lineage] for lineage in near[pk] if firsts[lineage].on < entry.on][:1]
            for pk, entry in self.entries.items()
        }

    def add_up(self, found: Found, shown: Mapping[int, list[Entry]]) -> None:
        for pk, entry in self.entries.items():
            earlier = {other.on: other for other in shown.get(pk, ()) if other.on < entry.on}
            right = [self._same_subject(entry, other) for other in earlier.values()]
            found.right += right
            if entry.follows or entry.breaks:
                found.reached.append(any(right))

    def _same_subject(self, one: Entry, other: Entry) -> bool:
        return subject_of(self.life, one.lesson) == subject_of(self.life, other.lesson) != ""

    def approve(self, until: date) -> None:
        """The proposals from entries that teach a lesson which its writer kept."""
        kept = current_lessons(self.life)
        ids = [
            lesson.rule.pk
            for lesson in self.lessons.values()
            if (first := self.entries_of(lesson)[0]).teaches in kept and first.on <= until
        ]
        review_all(actor=COMMAND_LINE, heuristic_ids=ids, decision="approve")

    def planted(self) -> list[Entry]:
        kept = current_lessons(self.life)
        return [entry for entry in self.life.entries if (entry.follows or entry.breaks) in kept]

    def cases(self) -> list[tuple[Case, Entry, bool]]:
        """Each with its entry, and whether the entry is an occasion of that rule."""
        track(actor=COMMAND_LINE)
        cases = []
        for case in fidelity().cases:
            entry = self.entries[case.quote.thought_id or 0]
            taught = self.entries_of(self.lessons[case.outcome.lineage_id])[0].teaches
            cases.append((case, entry, (entry.follows or entry.breaks) == taught))
        return cases

    def changed_by_hindsight(self) -> list[bool]:
        """The first half's cases as they were before the second was written, against now."""
        half = self.life.entries[len(self.life.entries) // 2].on
        replays = []
        for until in (half, date.max):
            with undone():
                Thought.objects.filter(timestamp__date__gt=until).update(gone=True)
                self.approve(until)
                early = (case for case, entry, _ in self.cases() if entry.on <= half)
                replays.append({c.quote: (c.outcome.lineage_id, c.outcome.followed) for c in early})
        then, now = replays
        return [then.get(quote) != now.get(quote) for quote in then | now]


def run(options: Options) -> list[Table]:
    offsets = OFFSETS if options.part == "tuning" else (0,)
    repeats = {bar: Found() for bar in (MERGED_ONLY, *(SAME_LESSON + step for step in offsets))}
    fits = {FITS + step: Found() for step in offsets}
    planted, cases, changed = [], [], []
    with scratch_mind():
        for life in yardstick.lives(options):
            with undone():
                diary = Diary(life)
                for bar, found in repeats.items():
                    diary.add_up(found, diary.repeats(bar))
                for bar, found in fits.items():
                    diary.add_up(found, diary.fits(bar))
                changed += diary.changed_by_hindsight()
                diary.approve(date.max)
                planted += diary.planted()
                cases += diary.cases()
    columns = ["bar", "earlier passages on the same lesson", "returns to a lesson found"]
    return [
        Table("It came up again", columns, list(_by_bar(repeats))),
        Table("A lesson that fits a passage", columns, list(_by_bar(fits))),
        _fidelity(planted, cases, changed),
    ]


def _by_bar(results: Mapping[float, Found]) -> Iterator[list[Cell]]:
    for bar, found in results.items():
        name = "merged only" if bar == MERGED_ONLY else f"{bar:.2f}"
        yield [name, count(found.right), count(found.reached)]


def _fidelity(
    planted: list[Entry], cases: list[tuple[Case, Entry, bool]], changed: list[bool]
) -> Table:
    real = [(case.outcome, entry) for case, entry, is_real in cases if is_real]
    rows: list[list[Cell]] = [
        ["followed, as planted", count(bool(entry.follows) for entry in planted)],
        ["followed, as shown", count(case.outcome.followed for case, _, _ in cases)],
    ]
    for name, followed in (("followed", True), ("broken", False)):
        truth = [e.result for e in planted if bool(e.follows) == followed]
        shown = [c.outcome.result for c, _, _ in cases if c.outcome.followed == followed]
        for source, results in (("planted", truth), ("shown", shown)):
            known = (result == "good" for result in results if result != "unknown")
            rows.append([f"went well when {name}, as {source}", count(known)])
    rows += [
        [
            "planted occasions that became a case",
            count(any(e is p for _, e in real) for p in planted),
        ],
        ["cases that are planted occasions", count(is_real for _, _, is_real in cases)],
        [
            "of those, rightly followed or broken",
            count(o.followed == bool(e.follows) for o, e in real),
        ],
        ["by always saying followed", count(bool(entry.follows) for _, entry in real)],
        ["first half's cases that the second half changes", count(changed)],
    ]
    return Table("Fidelity, with no finding confirmed", ["measure", "value"], rows)
