"""The folders that `infer` rescans, and their options."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from cognition.models import Folder, Source
from cognition.notes.exclusions import HASHED
from cognition.notes.importers.folders import patterns
from cognition.notes.importers.notes import DateOrder, Options
from cognition.notes.ingest.report import Remark
from cognition.notes.ingest.survey import Survey
from mindbase.actors import Actor
from mindbase.locks import Lock, holding
from mindbase.refusals import Missing, Refusal, require_owner
from taxonomy.services.guards import clean_name

Stored = dict[str, Any]


def checked_options(
    project: str, exclude: Sequence[str], date_order: str, text_column: str
) -> Stored:
    if date_order and date_order not in list(DateOrder):
        raise Refusal(_("The date order is dmy or mdy."), field="date_order")
    try:
        patterns(tuple(exclude))
    except ValueError as error:
        raise Refusal(error, field="exclude") from error
    given = {
        "project": clean_name(project, field="project") if project.strip() else "",
        "exclude": list(exclude),
        "date_order": date_order,
        "text_column": text_column,
    }
    return {name: value for name, value in given.items() if value}


def merged(stored: Stored, given: Stored) -> Stored:
    """Exclusions add up, so that a later import never lets in what an earlier one kept out."""
    lists = {key: [*stored.get(key, ()), *given.get(key, ())] for key in ("exclude", HASHED)}
    return stored | given | {key: [*dict.fromkeys(both)] for key, both in lists.items() if both}


def options_of(stored: Stored) -> Options:
    values: Stored = stored | {"exclude": tuple(stored.get("exclude", ()))}
    values.pop(HASHED, None)
    return Options(**values, zone=timezone.get_default_timezone())


def save_folders(survey: Survey) -> None:
    for folder in survey.altered:
        folder.save()


def report_missing(survey: Survey) -> None:
    """A folder whose notes have all turned up elsewhere was moved, and is no longer looked for."""
    for folder in survey.missing + survey.perhaps_moved:
        notes = Source.objects.filter(path__startswith=folder.path + os.sep, gone=False)
        if not survey.report.dry_run and folder.files.exists() and not notes.exists():
            folder.files.all().delete()
            folder.delete()
        elif folder in survey.missing:
            cause = _(
                "The folder is missing or not mounted. Its thoughts stay as they were; "
                "“mind ingest --unwatch” stops looking for it."
            )
            survey.report.failures.append(Remark(folder.path, cause))


def unwatch(*, actor: Actor, path: Path | str) -> None:
    """Stop rescanning a folder and drop its options. Its thoughts stay."""
    require_owner(actor)
    resolved = str(Path(path).expanduser().resolve())
    with holding(Lock.IMPORT):
        if not Folder.objects.filter(path=resolved).delete()[0]:
            raise Missing(_("%(path)s is not a remembered folder.") % {"path": resolved})
