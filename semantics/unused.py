"""Prepared files that this release has no use for. MIND_CACHE may hold other things too."""

import re
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from semantics.catalogue import MODELS, cache_folder

MODEL_FOLDER = re.compile(r".+--.+-[0-9a-f]{12}")
PREPARED = re.compile(
    r"tokenizer.*\.json|(pieces|entries)\.trie|embeddings.*\.npy|probe\.onnx|.+\.packed\.\w+|draft"
)


def unused_files() -> list[Path]:
    used = {file for spec in MODELS for file in spec.files}
    folders = (lock.parent for lock in cache_folder().glob("*/lock"))
    ours = (folder for folder in folders if MODEL_FOLDER.fullmatch(folder.name))
    files = (file for folder in ours for file in folder.iterdir())
    return sorted(file for file in files if PREPARED.fullmatch(file.name) and file not in used)


def remove_unused() -> int:
    """Gives the bytes freed. A process that has one of the files open keeps its contents."""
    freed, files = 0, unused_files()
    for file in files:
        # A cache that several users share may be read-only to this one.
        with suppress(OSError), FileLock(file.with_name("lock")):
            size = file.stat().st_size
            file.unlink()
            freed += size
    for folder in {file.parent for file in files} - {spec.folder for spec in MODELS}:
        with suppress(OSError):
            (folder / "lock").unlink()
            folder.rmdir()
    return freed
