"""Which files of a folder are read, and the project that their folders name."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path, PurePath

from pathspec import GitIgnoreSpec

from cognition.notes.importers import obsidian
from cognition.notes.importers.days import is_month
from cognition.notes.importers.words import is_one_of

TEMPLATE_FILE = re.compile(r"(?:^|[-_.])(?:template|plantilla)$", re.IGNORECASE)
LOGSEQ_COPIES = (("logseq", "bak"), ("logseq", "version-files"))
BLOG_POSTS = re.compile(r"(?:^|/)(?:_posts|(?:src/)?content/(?:posts?|blog))(?:/.*)?$")
VAULT_MARKS = (".obsidian", "logseq")
NUMBERING = re.compile(r"^[\d\s._-]+")


@lru_cache(maxsize=16)
def patterns(exclude: tuple[str, ...]) -> GitIgnoreSpec:
    """Patterns as in .gitignore, but in any letter case: a near miss must not let a note in."""
    return GitIgnoreSpec.from_lines(pattern.casefold() for pattern in exclude)


def is_excluded(path: PurePath, exclude: tuple[str, ...]) -> bool:
    return bool(exclude) and patterns(exclude).match_file(path.as_posix().casefold())


def is_left_out(path: PurePath, exclude: tuple[str, ...]) -> bool:
    """Whether a file, by its path from the top folder, is hidden, a template or excluded."""
    folders = path.parts[:-1]
    return (
        any(map(_holds_no_notes, folders))
        or any(pair in LOGSEQ_COPIES for pair in pairwise(folders))
        or path.name.startswith((".", "~$"))
        or bool(TEMPLATE_FILE.search(path.stem))
        or is_excluded(path, exclude)
    )


def _holds_no_notes(folder: str) -> bool:
    name = NUMBERING.sub("", folder)
    listed = is_one_of(name, "folders", "templates") or is_one_of(name, "folders", "tools")
    return listed or folder.startswith(".")


def walk(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Every file that may be a note, in one order on every system. Links to folders are not
    followed, since they can lead anywhere."""
    templates: set[Path] = set()
    for parent, folders, names in os.walk(folder, onerror=on_error):
        if obsidian.FOLDER in folders:
            listed = obsidian.templates(obsidian.on_disk(Path(parent)))
            templates.update(Path(parent, name) for name in listed)
        kept = (name for name in folders if not _holds_no_notes(name))
        folders[:] = sorted(name for name in kept if Path(parent, name) not in templates)
        files = (Path(parent, name) for name in sorted(names))
        yield from (file for file in files if file not in templates)


def project_among(folders: Sequence[str]) -> str:
    """The first of these folders that is more than a drawer such as "journals" or "2024"."""
    for folder in BLOG_POSTS.sub("", "/".join(folders)).split("/"):
        name = NUMBERING.sub("", folder)
        is_drawer = is_one_of(name, "folders", "generic") or is_month(name) or name[1:].isdigit()
        if len(name) > 1 and not is_drawer:
            return folder
    return ""


def project_around(file: Path, *, climb: bool) -> str:
    """The project that a file's own folder names. A vault or a home folder is no project.

    Decision records `climb`, as they are kept in places such as shop/docs/adr.
    """
    for folder in file.parents[: 3 if climb else 1]:
        if folder == Path.home() or any((folder / mark).is_dir() for mark in VAULT_MARKS):
            break
        if project := project_among([folder.name]):
            return project
    return ""
