"""What stays out of an import: by a folder's options, or by the settings of an Obsidian vault."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from cognition.notes.importers import folders, formats, obsidian
from cognition.notes.importers.notes import digest_of
from cognition.notes.importers.text import tidy

HASHED = "exclude_hashed"
"""The option that stands in for patterns whose words were erased."""

Vault = tuple[Path, Callable[[PurePath], bool]]


def excludes(options: Mapping[str, Any], name: PurePath) -> bool:
    """`name` is a file's path from the folder that has these options."""
    hashed = options.get(HASHED)
    return folders.is_excluded(name, tuple(options.get("exclude", ()))) or bool(
        hashed and any(hashed_name(step) in hashed for step in _steps(name))
    )


def hashed_matches(root: Path, patterns: Sequence[str]) -> list[str]:
    """For each pattern the path that it spells, and the outermost folder or file of each match."""
    spec = folders.patterns(tuple(patterns))
    found = {hashed_name(PurePath(pattern.strip("/"))) for pattern in patterns}
    for file in folders.walk(root, lambda _error: None):
        name = file.relative_to(root)
        for step in _steps(name):
            if spec.match_file(tidy(step.as_posix()).casefold() + ("" if step == name else "/")):
                found.add(hashed_name(step))
                break
    return sorted(found)


def _steps(name: PurePath) -> Iterator[PurePath]:
    return (PurePath(*name.parts[:depth]) for depth in range(1, len(name.parts) + 1))


def hashed_name(name: PurePath) -> str:
    return digest_of(tidy(name.as_posix()).casefold())


class Vaults:
    """The Obsidian vaults around the files of one import."""

    def __init__(self) -> None:
        self._around = cache(self._read_around)

    def exclude(self, file: Path) -> bool:
        """Raises a Problem when a vault's settings cannot be read."""
        return any(test(file.relative_to(top)) for top, test in self._around(file.parent))

    def _read_around(self, folder: Path) -> list[Vault]:
        above = [] if folder == folder.parent else self._around(folder.parent)
        try:
            settings = (folder / obsidian.SETTINGS).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return above
        except OSError as error:
            raise formats.cannot_open(error) from error
        return [*above, (folder, obsidian.exclusions(settings))]
