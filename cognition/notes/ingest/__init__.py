"""Importing notes: find the files, read them, tell each note's source, write what differs."""

from collections.abc import Sequence
from pathlib import Path

from cognition.models import Folder, Run, Source
from cognition.notes.ingest import finding, remembered
from cognition.notes.ingest.report import Report
from cognition.notes.ingest.survey import Survey
from cognition.notes.scrubbing import scrub
from cognition.rules.runs import Watcher, running
from mindbase.actors import Actor
from mindbase.locks import Lock, holding
from mindbase.refusals import require_owner

__all__ = ["Report", "ingest", "rescan"]


def ingest(
    *,
    actor: Actor,
    paths: Sequence[Path | str],
    project: str = "",
    exclude: Sequence[str] = (),
    date_order: str = "",
    text_column: str = "",
    dry_run: bool = False,
    remember: bool = True,
    uploaded: bool = False,
    watcher: Watcher | None = None,
) -> Report:
    """Import files and folders. Options that are not given stay as a folder last had them.

    `uploaded` files are about to be deleted, so only their names are kept.
    """
    require_owner(actor)
    given = remembered.checked_options(project, exclude, date_order, text_column)
    with holding(Lock.IMPORT):
        survey = Survey(list(Folder.objects.order_by("path")), Report(dry_run=dry_run), retry=True)
        resolved = [Path(path).expanduser().resolve() for path in paths]
        finding.find_paths(survey, resolved, given, remember=remember, uploaded=uploaded)
        _take_in(actor, survey, watcher)
    if not dry_run:
        scrub()
    return survey.report


def rescan(*, actor: Actor, watcher: Watcher | None = None) -> Report:
    """Follow the remembered folders. While another import is at work, leave it to that one."""
    with holding(Lock.IMPORT, wait=False) as free:
        survey = Survey(list(Folder.objects.order_by("path")), Report(), retry=False)
        if not free:
            return survey.report
        finding.find_remembered(survey)
        _take_in(actor, survey, watcher)
    scrub()
    return survey.report


def _take_in(actor: Actor, survey: Survey, watcher: Watcher | None) -> None:
    if not survey.report.dry_run:
        remembered.save_folders(survey)
    changed, vanished = finding.compare_with_last_time(survey)
    if changed or vanished or Source.objects.unheld().exists():
        # The parsers are loaded only when there is something to read.
        from cognition.notes.ingest import pipeline

        if survey.report.dry_run:
            pipeline.rehearse(changed, vanished, survey.report)
        else:
            with running(Run.Kind.IMPORT, actor, watcher=watcher) as progress:
                pipeline.carry_out(actor, changed, vanished, survey.report, progress)
    remembered.report_missing(survey)
