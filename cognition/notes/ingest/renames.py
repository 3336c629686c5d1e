"""Keeping out an excluded folder or file that was renamed, and that no pattern matches any more.

It is known by hashes of its files' names, sizes and inodes. None of them is opened.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from django.utils.translation import gettext as _

from cognition.models import Folder, ImportedFile
from cognition.notes.exclusions import HASHED, hashed_name
from cognition.notes.importers.notes import digest_of
from cognition.notes.ingest.remembered import merged
from cognition.notes.ingest.report import Remark
from cognition.notes.ingest.survey import KeptOut, Survey, place_of, storable

ANY_NAME = "\uffff"
MARKS_OF_A_FILE = 3

Test = Callable[[Path], bool]


def follow_renames(
    survey: Survey, folder: Folder, files: Sequence[Path], excluded: Test
) -> set[Path]:
    """Gives the files that stay out, those of a renamed folder among them."""
    root, left_out = Path(folder.path), set(filter(excluded, files))
    kept_out = _kept_out(root, left_out, excluded)
    others = [file for file in files if file not in left_out] if survey.kept_out else []
    if renamed := sorted(set(_renamed(root, others, survey.kept_out, kept_out))):
        names = [hashed_name(path.relative_to(root)) for path in renamed]
        folder.options = merged(folder.options, {HASHED: names})
        cause = _("It holds what you excluded under another name, so it stays out too.")
        survey.report.warnings += [Remark(storable(path), cause) for path in renamed]
        left_out = set(filter(excluded, files))
        kept_out = _kept_out(root, left_out, excluded)
    if renamed or kept_out != folder.kept_out:
        folder.kept_out = kept_out
        survey.altered += [folder] if folder.pk or folder in survey.altered else []
    return left_out


def _kept_out(root: Path, files: set[Path], excluded: Test) -> KeptOut:
    """A file that only a wildcard matches, such as a draft, is renamed in order to let it in."""
    is_closed = cache(lambda folder: excluded(folder / ANY_NAME))
    found: KeptOut = defaultdict(dict)
    for file in sorted(files):
        folders = reversed(file.parents[: len(file.parts) - len(root.parts) - 1])
        top = next(filter(is_closed, folders), file)
        variants = (file.with_stem(ANY_NAME + file.stem), file.with_stem(file.stem + ANY_NAME))
        if top != file or not any(map(excluded, variants)):
            depth = len(file.parts) - len(top.parts)
            found[hashed_name(top.relative_to(root))] |= dict.fromkeys(_marks(file), depth)
    return dict(found)


def _marks(file: Path) -> list[str]:
    """One of them outlasts a new name, an edit, or a move to another disk."""
    try:
        status = file.stat()
    except OSError:
        return []
    inode, name = status.st_ino, file.name
    marks = ((inode, status.st_mtime_ns), (inode, name), (name, status.st_size or inode, "size"))
    return [digest_of(*mark)[:16] for mark in marks]


def _renamed(root: Path, files: list[Path], before: KeptOut, now: KeptOut) -> Iterator[Path]:
    """Where half of its files are. Among other notes, only those files stay out."""
    homes = _homes(root, files, before)
    below = Counter(path for file in (files if homes else ()) for path in (file, *file.parents))
    for (name, home), found in homes.items():
        if 2 * len(found) * MARKS_OF_A_FILE < len(before[name]):
            continue
        is_as_it_was = hashed_name(home.relative_to(root)) == name
        if is_as_it_was or ImportedFile.objects.filter(place__in=map(place_of, found)).exists():
            continue
        if home != root and 2 * len(found) >= below[home]:
            yield home
        elif name not in now:
            yield from found


def _homes(root: Path, files: list[Path], before: KeptOut) -> dict[tuple[str, Path], set[Path]]:
    origins = {mark: (name, at) for name, marks in before.items() for mark, at in marks.items()}
    homes = defaultdict(set)
    for file in files:
        for name, depth in filter(None, map(origins.get, _marks(file))):
            homes[name, Path(*file.parts[: max(len(file.parts) - depth, len(root.parts))])].add(
                file
            )
    return homes
