"""Which files an import looks at, and which of them have changed. No note is opened here."""

import errno
import os
import re
import stat
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from django.db.models import Q
from django.utils.translation import gettext as _

from cognition.models import Folder, ImportedFile, Source
from cognition.notes.exclusions import excludes
from cognition.notes.importers import folders, formats
from cognition.notes.importers.notes import VERSION
from cognition.notes.importers.problems import Problem
from cognition.notes.ingest.moves import new_homes
from cognition.notes.ingest.remembered import Stored, merged, options_of
from cognition.notes.ingest.renames import follow_renames
from cognition.notes.ingest.report import Remark
from cognition.notes.ingest.survey import (
    Found,
    Survey,
    inode_of,
    is_folder,
    name_from,
    place_of,
    status_in,
    storable,
    version_in,
)

ICLOUD_PLACEHOLDER = re.compile(r"\.(.+\.\w+)\.icloud")
LEADS_NOWHERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)


def sources_at(name: str) -> list[int]:
    """The sources of an upload of that name, of a file or of a folder, even if only as copies."""
    path = Path(name).expanduser().resolve()
    places = [place_of(file) for file in (path, *folders.walk(path, lambda _error: None))]
    stored = storable(path)
    at_home = Q(path__in=[storable(name), stored]) | Q(path__startswith=stored + os.sep)
    found = Source.objects.filter(at_home | Q(files__place__in=places)).exclude(path="")
    return list(found.values_list("pk", flat=True).distinct())


def find_paths(
    survey: Survey, paths: Sequence[Path], given: Stored, *, remember: bool, uploaded: bool
) -> None:
    roots = [path for path in paths if is_folder(path)]
    new = [root for root in roots if all(f.path != str(root) for f in survey.folders)]
    _follow_moves(survey, roots, new, remember=remember)
    for root in roots:
        _adopt(survey, root, given, remember)
    for folder in survey.folders:
        if any(Path(folder.path).is_relative_to(root) for root in roots):
            _find_in_folder(survey, folder)
        elif not is_folder(Path(folder.path)):
            survey.perhaps_moved.append(folder)
    for path in paths:
        if path not in roots:
            _find_file(survey, path, given, uploaded)


def find_remembered(survey: Survey) -> None:
    _follow_moves(survey, [Path(folder.path) for folder in survey.folders], [], remember=True)
    for folder in list(survey.folders):
        _find_in_folder(survey, folder)


def _follow_moves(
    survey: Survey, roots: Sequence[Path], new: Sequence[Path], *, remember: bool
) -> None:
    """Before any file is read, a folder that was moved or copied gets the options that it had."""
    with_options = [folder for folder in survey.folders if folder.options]
    missing = [folder for folder in with_options if not is_folder(Path(folder.path))]
    present = [folder for folder in with_options if folder not in missing]
    for among, places, lasting in ((missing, roots, True), (present, new, remember)):
        for home, options in list(new_homes(among, places)):
            known: Stored = next((f.options for f in survey.folders if f.path == str(home)), {})
            _adopt(survey, home, merged(options, known), lasting)


def _adopt(survey: Survey, root: Path, given: Stored, remember: bool) -> None:
    above = survey.above(root)
    folder = above[-1] if above and above[-1].path == str(root) else Folder(path=str(root))
    folder.options = merged(above[-1].options if above else {}, given)
    if not any(known is folder for known in survey.folders):
        survey.folders.append(folder)
    if remember or folder.pk:
        survey.altered.append(folder)


def _find_in_folder(survey: Survey, folder: Folder) -> None:
    root = Path(folder.path)
    errors: list[OSError] = []
    files = list(folders.walk(root, errors.append))
    notes = [file for file in files if formats.is_readable(file)]
    documents = filter(formats.is_another_kind_of_document, files)
    mounted = any(not (file.name.startswith(".") or _is_empty(file)) for file in notes)
    identity = inode_of(root)
    if folder.pk and not mounted and identity != folder.identity and folder.files.exists():
        survey.missing.append(folder)
        return
    for file in files:
        if placeholder := ICLOUD_PLACEHOLDER.fullmatch(file.name):
            evicted = file.with_name(placeholder[1])
            survey.evicted[place_of(evicted)] = evicted
    try:
        _find_among(survey, folder, [*notes, *documents])
    except Problem as problem:
        survey.report.failures.append(Remark.of(storable(root), problem))
        return
    for error in errors:
        survey.cannot_open(error.filename, error)
    if folder.pk and not errors:
        survey.complete.append(folder)
    if mounted and identity != folder.identity:
        folder.identity = identity
        survey.altered += [folder] if folder.pk else []


def _find_among(survey: Survey, folder: Folder, files: list[Path]) -> None:
    root = Path(folder.path)
    inner = [Path(f.path) for f in survey.folders if Path(f.path).parent.is_relative_to(root)]
    own = [file for file in files if not any(file.is_relative_to(path) for path in inner)]
    excluded = partial(_is_excluded, survey, above=survey.above(root))
    left_out = follow_renames(survey, folder, own, excluded)
    options = options_of(folder.options)
    for file in own:
        name = name_from(file, root)
        if file in left_out:
            survey.report.excluded += formats.is_readable(file)
        elif not formats.is_readable(file):
            kinds, kind = survey.report.other_kinds, file.suffix.lower()
            kinds[kind] = kinds.get(kind, 0) + 1
        elif formats.is_wanted(name, options) and (stamp := _stamp(survey, file)):
            survey.found[file] = Found(file, name, options, stamp, folder)


def _find_file(survey: Survey, file: Path, given: Stored, uploaded: bool) -> None:
    above = [] if uploaded else survey.above(file)
    options = options_of(merged(above[-1].options if above else {}, given))
    name = name_from(file, Path(above[-1].path) if above else file.parent)
    try:
        file.stat()
        excluded = not uploaded and _is_excluded(survey, file, above)
    except OSError as error:
        survey.cannot_open(file, error)
        return
    except Problem as problem:
        survey.report.failures.append(Remark.of(storable(file), problem))
        return
    if excluded or folders.is_excluded(name, options.exclude):
        survey.report.excluded += 1
    elif stamp := _stamp(survey, file):
        folder = above[-1] if above and formats.is_wanted(name, options) else None
        found = Found(file, name, options, stamp, folder, named=True, uploaded=uploaded)
        survey.found.setdefault(file, found)
    else:
        survey.report.failures.append(Remark(storable(file), _("It is not a file or a folder.")))


def _is_excluded(survey: Survey, file: Path, above: list[Folder]) -> bool:
    return survey.vaults.exclude(file) or any(
        excludes(folder.options, name_from(file, Path(folder.path))) for folder in above
    )


def _is_empty(file: Path) -> bool:
    try:
        return not file.stat().st_size and file.is_file()
    except OSError:
        return False


def _stamp(survey: Survey, file: Path) -> str:
    """Changes whenever the file may have. Empty for a pipe, a device or a broken link."""
    try:
        status = file.stat()
    except OSError as error:
        if error.errno not in LEADS_NOWHERE:
            survey.cannot_open(file, error)
            survey.unreachable.add(place_of(file))
        return ""
    stamp = f"{VERSION}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return stamp if stat.S_ISREG(status.st_mode) else ""


def compare_with_last_time(survey: Survey) -> tuple[list[Found], list[int]]:
    """The files to read, and the ids of those that are no longer there."""
    rows = ImportedFile.objects.values_list("place", "pk", "folder", "stamp", "options", named=True)
    known = {row.place: row for row in rows}
    changed = []
    for found in survey.found.values():
        last = known.pop(found.place, None)
        if last and last.stamp != found.stamp and _is_empty(found.file):
            # A sync that has not finished looks the same as a note that was emptied.
            _report_absent(survey, found.file, last.pk)
        elif (
            last is None
            or last.stamp != found.stamp
            or found.folder_id not in (None, last.folder)
            or (survey.retry and last.options != found.options_digest)
        ):
            found.is_new = last is None
            found.unedited = bool(last and _differ_only_in_version(last.stamp, found.stamp))
            changed.append(found)
    survey.report.unchanged = len(survey.found) - len(changed)
    for place in survey.evicted.keys() & known.keys():
        _report_absent(survey, survey.evicted[place], known.pop(place).pk)
    complete = {folder.pk for folder in survey.complete}
    unseen = (row for row in known.values() if row.place not in survey.unreachable)
    return changed, [row.pk for row in unseen if row.folder in complete]


def _differ_only_in_version(stamp: str, other: str) -> bool:
    return version_in(stamp) != version_in(other) and status_in(stamp) == status_in(other)


def _report_absent(survey: Survey, file: Path, imported: int) -> None:
    if Source.objects.filter(files=imported).exists():
        cause = _("It is empty or not downloaded. Its thoughts stay until the file is deleted.")
        survey.report.warnings.append(Remark(storable(file), cause))
