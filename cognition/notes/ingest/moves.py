"""Recognising a remembered folder in another place, by the names of its files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cognition.models import Folder, ImportedFile
from cognition.notes.exclusions import HASHED
from cognition.notes.importers import folders
from cognition.notes.ingest.remembered import Stored
from cognition.notes.ingest.survey import inode_of, place_of


def new_homes(remembered: Sequence[Folder], roots: Sequence[Path]) -> Iterator[tuple[Path, Stored]]:
    """The folders under these roots that they may have become, with the options that each takes."""
    if not (remembered and roots):
        return
    stamps: dict[int, dict[str, str]] = defaultdict(dict)
    known = ImportedFile.objects.filter(folder__in=remembered)
    for pk, place, stamp in known.values_list("folder", "place", "stamp"):
        stamps[pk][place] = stamp
    outer = [r for r in roots if not any(other in r.parents for other in roots)]
    files = [(root, file) for root in outer for file in folders.walk(root, lambda _error: None)]
    for folder in remembered:
        yield from _homes_of(folder, stamps[folder.pk], roots, files)


def _homes_of(
    folder: Folder, stamps: dict[str, str], roots: Sequence[Path], files: list[tuple[Path, Path]]
) -> Iterator[tuple[Path, Stored]]:
    """Half of its files, at their old sizes, settle it. In doubt only its exclusions follow it."""
    old = Path(folder.path)
    named: Counter[Path] = Counter()
    sized: Counter[Path] = Counter()
    for root, file in files:
        for home in file.parents[: len(file.parts) - len(root.parts)]:
            if stamp := stamps.get(place_of(old / file.relative_to(home))):
                named[home] += 1
                with suppress(OSError):
                    sized[home] += stamp.split(":")[1] == str(file.stat().st_size)
    exclusions = {k: value for k, value in folder.options.items() if k in ("exclude", HASHED)}
    for home in sorted({*named, *roots} - {old}):
        same_inode = bool(folder.identity) and inode_of(home) == folder.identity
        if stamps and 2 * sized[home] >= len(stamps):
            yield home, folder.options
        elif exclusions and (same_inode or (home in roots and 2 * named[home] >= len(stamps) > 0)):
            yield home, exclusions
