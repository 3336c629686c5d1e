"""Track record: is a diary entry rightly read as following or breaking a rule?"""

from collections.abc import Sequence

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.approved import approve
from benchmarks.quality.cases import BUNDLED, Case, load
from benchmarks.quality.diaries import subject_of, type_lessons, undone, write_diary
from benchmarks.quality.metrics import Counts, count
from benchmarks.quality.scratch import scratch_mind
from cognition.consult.check import check_draft
from cognition.domain.rules import Wording
from cognition.inference.pipeline import infer
from cognition.models import Episode, Outcome
from cognition.notes.adding import add_thought
from labelled.lives import Life, read_lives
from mindbase.actors import COMMAND_LINE

Claim = tuple[int, int, str]
"""A rule's id, a thought's id, and what the thought tells of the rule."""


class Diary:
    """Every rule and every entry of the cases, in the current database."""

    def __init__(self, cases: Sequence[Case]) -> None:
        rules = approve([Wording(case["condition"], case["action"]) for case in cases])
        self.entries: dict[int, Case] = {}
        self.labelled: set[Claim] = set()
        for rule, case in zip(rules, cases, strict=True):
            for entry in case["entries"]:
                thought = add_thought(actor=COMMAND_LINE, content=entry["text"]).row
                self.entries[thought.pk] = entry
                if entry["label"] != "unrelated":
                    self.labelled.add((rule.pk, thought.pk, entry["label"]))

    def findings(self) -> set[Claim]:
        infer(actor=COMMAND_LINE)
        return {
            (found.heuristic_id, found.thought_id or 0, "followed" if found.followed else "broken")
            for found in Outcome.objects.all()
        }

    def clashes(self) -> set[Claim]:
        """Each entry that tells of an occasion, checked as a draft."""
        return {
            (clash.rule.pk, pk, "broken")
            for _, pk, _ in self.labelled
            for passage in check_draft(actor=COMMAND_LINE, draft=self.entries[pk]["text"]).passages
            for clash in passage.against
        }


def compare(expected: set[Claim], found: set[Claim]) -> Counts:
    return Counts(len(expected & found), len(found - expected), len(expected - found))


def run(options: Options) -> list[Table]:
    with scratch_mind():
        rough = _rough(yardstick.lives(options))
        if options.part == "test":
            return [rough, _tidy()]
        return [rough, _rough(read_lives(BUNDLED / "lives" / "occasions"))]


def _rough(lives: Sequence[Life]) -> Table:
    read, found, ended, about = [], [], [], []
    called: dict[str, list[bool]] = {"follows": [], "breaks": []}
    for life in lives:
        with undone():
            names, entries = type_lessons(life), write_diary(life)
            infer(actor=COMMAND_LINE)
            told = set(Episode.objects.values_list("thought", flat=True))
            findings = {
                (f.thought_id or 0, names[f.heuristic_id]): f for f in Outcome.objects.all()
            }
        about += [
            subject_of(life, entries[pk].lesson) == subject_of(life, name) for pk, name in findings
        ]
        for pk, entry in entries.items():
            if (name := entry.follows or entry.breaks) in names.values():
                finding = findings.get((pk, name))
                read.append(pk in told)
                found.append(finding is not None and finding.followed == bool(entry.follows))
                ended.append(found[-1] and findings[pk, name].result == entry.result)
                if finding:
                    called["follows" if entry.follows else "breaks"].append(found[-1])
    rows = [
        ["occasions in which the reader found an episode", count(read)],
        ["found, and rightly called followed or broken", count(found)],
        ["also with the right result", count(ended)],
        ["findings that are about their rule", count(about)],
        *([f"{what} that were found, rightly called", count(called[what])] for what in called),
    ]
    return Table(f"{len(lives)} diaries, with their lessons typed in", ["measure", "value"], rows)


def _tidy() -> Table:
    with undone():
        diary = Diary(load("track-record"))
        findings, clashes = diary.findings(), diary.clashes()

    def written_in(language: str, claims: set[Claim]) -> set[Claim]:
        return {claim for claim in claims if diary.entries[claim[1]]["language"] == language}

    results = {"findings": compare(diary.labelled, findings)}
    for language in ("en", "es"):
        expected, found = (written_in(language, claims) for claims in (diary.labelled, findings))
        results[f"findings, {language}"] = compare(expected, found)
    broken = {claim for claim in diary.labelled if claim[2] == "broken"}
    results["clashes of a check"] = compare(broken, clashes)
    rows = [(what, c.hits + c.false_alarms, c.precision, c.recall) for what, c in results.items()]
    note = "All rules and entries share one mind; a finding for another entry's rule is wrong."
    return Table("Tidy entries against 30 rules", ["what", "given", "right", "recall"], rows, note)
