"""An import from first file to last. Each batch is one act, so it can stop and resume anywhere."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cognition.models import ImportedFile, Source, Thought
from cognition.notes.decisions.succession import settle_records
from cognition.notes.forget import erase_private
from cognition.notes.ingest import holdings, writing
from cognition.notes.ingest.arrivals import Arrival, ReadFile, read
from cognition.notes.ingest.matching import match
from cognition.notes.ingest.misread import guard_successors
from cognition.notes.ingest.private import earlier_imports
from cognition.notes.ingest.report import Remark, Report
from cognition.notes.ingest.revising import Revision, revise
from cognition.notes.ingest.survey import Found
from cognition.rules.derived import refresh_evidence
from cognition.rules.runs import Progress
from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.locks import Lock, holding

BATCH_PASSAGES = 2000
BATCH_SOURCES = 200
FAILURES_NAMED = 20


@dataclass
class Batch:
    arrivals: list[Arrival] = field(default_factory=list)
    finished: list[ReadFile] = field(default_factory=list)
    """The files whose last note is in this batch."""


def carry_out(
    actor: Actor, changed: list[Found], vanished: list[int], report: Report, progress: Progress
) -> None:
    # Each file is two steps: it is read, and later written.
    progress.expect(2 * len(changed))
    files = []
    for found in changed:
        files.append(read(found, report))
        progress.advance()
    arrivals = _matched(files, vanished)
    report.warnings += _newly_excluded(files, vanished)
    # First, since a file that has been closed is not read again.
    if private := earlier_imports(arrivals, _leaving(files, vanished), report):
        with holding(Lock.INFERENCE):
            report.gone += erase_private(actor=actor, source_ids=private)
    for batch in _batches(files):
        with acting(actor, "import") as act:
            writing.Writer(act).write(_revisions(batch, report))
            holdings.hold(batch.arrivals)
            holdings.close(batch.finished)
        progress.advance(len(batch.finished))
    ImportedFile.objects.filter(pk__in=vanished).delete()
    _mark_gone(actor, report)
    settle_records(actor=actor)
    if report.failures:
        progress.fail("\n".join(map(str, report.failures[:FAILURES_NAMED])), len(report.failures))


def rehearse(changed: list[Found], vanished: list[int], report: Report) -> None:
    files = [read(found, report) for found in changed]
    arrivals = _matched(files, vanished)
    for batch in _batches(files):
        _revisions(batch, report)
    report.warnings += _newly_excluded(files, vanished)
    leaving = _leaving(files, vanished)
    going = Q(note__in=leaving) | Q(note__in=earlier_imports(arrivals, leaving, report))
    report.gone += Thought.objects.present().filter(going).count()


def _matched(files: Sequence[ReadFile], vanished: list[int]) -> list[Arrival]:
    arrivals = [arrival for file in files for arrival in file.arrivals]
    match(arrivals)
    guard_successors(arrivals, vanished)
    return arrivals


def _leaving(files: Sequence[ReadFile], vanished: list[int]) -> QuerySet[Source]:
    """The sources that no file will hold once these are in."""
    lasting = holdings.Holding.objects.exclude(importedfile__in=vanished)
    lasting = lasting.exclude(pk__in=holdings.released(files))
    staying = {a.source.pk for file in files for a in file.arrivals if a.source and a.source.pk}
    unheld = Source.objects.exclude(pk__in=lasting.values("source")).exclude(slot="")
    return unheld.exclude(pk__in=staying)


def _newly_excluded(files: Sequence[ReadFile], vanished: list[int]) -> Iterator[Remark]:
    """They are not erased, because one mistyped pattern would cost rules that nothing restores."""
    sources = _leaving(files, vanished).filter(files__in=vanished)
    paths = sorted(filter(os.path.lexists, set(sources.values_list("path", flat=True))))
    if paths:
        cause = _(
            "Excluded files that were imported before, this one among them: %(count)d. "
            "Their thoughts are marked as gone; “mind forget --source” erases them."
        )
        yield Remark(paths[0], cause % {"count": len(paths)})


def _batches(files: Sequence[ReadFile]) -> Iterator[Batch]:
    batch, passages = Batch(), 0
    for file, arrivals, closes in _steps(files):
        for arrival in arrivals:
            if passages >= BATCH_PASSAGES:
                yield batch
                batch, passages = Batch(), 0
            batch.arrivals.append(arrival)
            passages += len(arrival.note.passages) + 1
        if closes:
            batch.finished.append(file)
    yield batch


def _steps(files: Sequence[ReadFile]) -> Iterator[tuple[ReadFile, list[Arrival], bool]]:
    """A copy can be noted only once its original is stored, so files with copies close last."""
    copies = {file: [arrival for arrival in file.arrivals if arrival.is_copy] for file in files}
    for file in files:
        yield file, [arrival for arrival in file.arrivals if not arrival.is_copy], not copies[file]
    yield from ((file, copies[file], True) for file in files if copies[file])


def _revisions(batch: Batch, report: Report) -> list[Revision]:
    revisions = list(revise(batch.arrivals))
    for revision in revisions:
        revision.count_in(report)
    return revisions


def _mark_gone(actor: Actor, report: Report) -> None:
    unheld = list(Source.objects.unheld().values_list("pk", flat=True))
    for start in range(0, len(unheld), BATCH_SOURCES):
        sources = unheld[start : start + BATCH_SOURCES]
        with acting(actor, "import") as act:
            thoughts = list(Thought.objects.present().filter(note__in=sources))
            act.change_all(thoughts, gone=True)
            Source.objects.filter(pk__in=sources).update(gone=True)
            refresh_evidence(actor=actor, thought_ids=[thought.pk for thought in thoughts])
        report.gone += len(thoughts)
