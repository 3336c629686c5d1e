"""Which files an import looks at, and which of them have changed. No file is opened here."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from django.db.models import Q
from django.utils.translation import gettext as _

from cognition.models import Folder, ImportedFile, Source
from cognition.notes.importers import folders, formats
from cognition.notes.importers.notes import VERSION, Options, digest_of
from cognition.notes.importers.text import tidy
from cognition.notes.ingest.remembered import Stored, merged, options_of
from cognition.notes.ingest.report import Remark, Report


@dataclass(eq=False)
class Found:
    file: Path
    name: PurePosixPath
    """Its path from the folder that is imported."""
    options: Options
    stamp: str
    folder: Folder | None = None
    named: bool = False
    """Asked for by name, so it is a fault if it holds no notes."""
    uploaded: bool = False

    @property
    def folder_id(self) -> int | None:
        return self.folder.pk if self.folder else None

    @cached_property
    def place(self) -> str:
        return place_of(self.file)

    @cached_property
    def options_digest(self) -> str:
        return digest_of(repr(self.options))

    @cached_property
    def path(self) -> str:
        """As it is stored and shown."""
        return str(self.name) if self.uploaded else storable(self.file)


@dataclass
class Survey:
    folders: list[Folder]
    report: Report
    retry: bool
    """Whether to read again the files that failed, or that were read with other options."""
    found: dict[Path, Found] = field(default_factory=dict)
    complete: list[Folder] = field(default_factory=list)
    """Listed in full, so that a file which was not seen there is really gone."""
    missing: list[Folder] = field(default_factory=list)
    perhaps_moved: list[Folder] = field(default_factory=list)
    """Missing too, but no concern of this import unless their notes turn up in it."""
    altered: list[Folder] = field(default_factory=list)

    def above(self, path: Path) -> list[Folder]:
        """The remembered folders that hold this path, outermost first."""
        holders = (folder for folder in self.folders if path.is_relative_to(folder.path))
        return sorted(holders, key=lambda folder: len(folder.path))

    def cannot_open(self, path: Path | str, error: OSError) -> None:
        self.report.failures.append(Remark.of(storable(path), formats.cannot_open(error)))


def place_of(file: Path) -> str:
    return digest_of(str(file))


def sources_at(name: str) -> list[int]:
    """The sources of an upload of that name, of a file or of a folder, even if only as copies."""
    path = Path(name).expanduser().resolve()
    places = [place_of(file) for file in (path, *folders.walk(path, lambda _error: None))]
    stored = storable(path)
    at_home = Q(path__in=[storable(name), stored]) | Q(path__startswith=stored + os.sep)
    found = Source.objects.filter(at_home | Q(files__place__in=places)).exclude(path="")
    return list(found.values_list("pk", flat=True).distinct())


def storable(path: Path | str) -> str:
    """A name whose bytes are no UTF-8 cannot go in the database as it is."""
    return os.fsencode(path).decode("utf-8", "replace")


def find_paths(
    survey: Survey, paths: Sequence[Path], given: Stored, *, remember: bool, uploaded: bool
) -> None:
    roots = [path for path in paths if _is_folder(path)]
    for root in roots:
        _adopt(survey, root, given, remember)
    for folder in survey.folders:
        if any(Path(folder.path).is_relative_to(root) for root in roots):
            find_in_folder(survey, folder)
        elif not _is_folder(Path(folder.path)):
            survey.perhaps_moved.append(folder)
    for path in paths:
        if path not in roots:
            _find_file(survey, path, given, uploaded)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _adopt(survey: Survey, root: Path, given: Stored, remember: bool) -> None:
    above = survey.above(root)
    folder = above[-1] if above and above[-1].path == str(root) else Folder(path=str(root))
    folder.options = merged(above[-1].options if above else {}, given)
    if not any(known is folder for known in survey.folders):
        survey.folders.append(folder)
    if remember or folder.pk:
        survey.altered.append(folder)


def find_in_folder(survey: Survey, folder: Folder) -> None:
    root, options = Path(folder.path), options_of(folder.options)
    errors: list[OSError] = []
    files = list(folders.walk(root, errors.append))
    if folder.pk and not files and _identity(root) != folder.identity and folder.files.exists():
        survey.missing.append(folder)
        return
    inner = [Path(f.path) for f in survey.folders if Path(f.path).parent.is_relative_to(root)]
    above = survey.above(root)
    for file in files:
        if formats.is_readable(file) and not any(file.is_relative_to(path) for path in inner):
            name = _name(file, root)
            if _is_excluded(file, above):
                survey.report.excluded += 1
            elif formats.is_wanted(name, options) and (stamp := _stamp(file, errors)):
                survey.found[file] = Found(file, name, options, stamp, folder)
    for error in errors:
        survey.cannot_open(error.filename, error)
    if folder.pk and not errors:
        survey.complete.append(folder)
    if files and (identity := _identity(root)) != folder.identity:
        folder.identity = identity
        survey.altered += [folder] if folder.pk else []


def _find_file(survey: Survey, file: Path, given: Stored, uploaded: bool) -> None:
    above = [] if uploaded else survey.above(file)
    options = options_of(merged(above[-1].options if above else {}, given))
    name = _name(file, Path(above[-1].path) if above else file.parent)
    try:
        file.stat()
    except OSError as error:
        survey.cannot_open(file, error)
        return
    if _is_excluded(file, above) or folders.is_excluded(name, options.exclude):
        survey.report.excluded += 1
    elif stamp := _stamp(file, []):
        folder = above[-1] if above and formats.is_wanted(name, options) else None
        found = Found(file, name, options, stamp, folder, named=True, uploaded=uploaded)
        survey.found.setdefault(file, found)
    else:
        survey.report.failures.append(Remark(storable(file), _("It is not a file or a folder.")))


def _name(file: Path, root: Path) -> PurePosixPath:
    return PurePosixPath(tidy(storable(str(file).removeprefix(str(root)).lstrip(os.sep))))


def _is_excluded(file: Path, above: list[Folder]) -> bool:
    return any(
        folders.is_excluded(_name(file, Path(folder.path)), tuple(folder.options["exclude"]))
        for folder in above
        if "exclude" in folder.options
    )


def _stamp(file: Path, errors: list[OSError]) -> str:
    """Changes whenever the file may have. Empty for a pipe, a device or a broken link."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return ""
    except OSError as error:
        errors.append(error)
        return ""
    stamp = f"{VERSION}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return stamp if stat.S_ISREG(status.st_mode) else ""


def _identity(root: Path) -> str:
    try:
        status = root.stat()
    except OSError:
        return ""
    return f"{status.st_dev}:{status.st_ino}"


def compare_with_last_time(survey: Survey) -> tuple[list[Found], list[int]]:
    """The files to read, and the ids of those that are no longer there."""
    rows = ImportedFile.objects.values_list("place", "pk", "folder", "stamp", "options", named=True)
    known = {row.place: row for row in rows}
    changed = []
    for found in survey.found.values():
        last = known.pop(found.place, None)
        if (
            last is None
            or last.stamp != found.stamp
            or found.folder_id not in (None, last.folder)
            or (survey.retry and last.options != found.options_digest)
        ):
            changed.append(found)
    survey.report.unchanged = len(survey.found) - len(changed)
    complete = {folder.pk for folder in survey.complete}
    return changed, [row.pk for row in known.values() if row.folder in complete]
