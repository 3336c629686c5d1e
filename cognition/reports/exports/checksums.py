"""Telling the pages that an export wrote, and nobody has touched since, from all others."""

import hashlib
import re
from collections.abc import Collection
from pathlib import Path

from cognition.notes.importers.notes import GENERATOR

FENCE = b"---\n"
EXPORTED = re.compile(rf"^generator: {GENERATOR}\s".encode(), re.MULTILINE)
HEAD_BYTES = 2000


def with_checksum(name: str, page: bytes) -> bytes:
    """It covers the page's path in the vault, so one that was moved or copied is the owner's."""
    checksum = hashlib.sha256(name.encode(errors="replace") + page).hexdigest()
    return FENCE + f"checksum: sha256-{checksum}\n".encode() + page.removeprefix(FENCE)


def remove_outdated(folder: Path, current: Collection[Path]) -> list[Path]:
    """Gives the outdated pages that stay, because they may hold the owner's work."""
    # By inode, since a file system may keep a name in another case or Unicode form.
    written = {file.stat().st_ino for file in current}
    files = sorted(file for file in folder.glob("*/*.md") if file.is_file())
    kept = []
    for file in files:
        if file.stat().st_ino in written or not _was_exported(file):
            continue
        if _is_untouched(file.relative_to(folder).as_posix(), file.read_bytes()):
            file.unlink()
        else:
            kept.append(file)
    return kept


def _was_exported(file: Path) -> bool:
    with file.open("rb") as stream:
        return bool(EXPORTED.search(stream.read(HEAD_BYTES)))


def _is_untouched(name: str, page: bytes) -> bool:
    _checksum, _, rest = page.removeprefix(FENCE).partition(b"\n")
    return page == with_checksum(name, FENCE + rest)
