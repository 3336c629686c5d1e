"""Where a mind and the programs that it runs are kept."""

import os
from pathlib import Path

from platformdirs import site_cache_path, user_cache_path, user_data_path

NAME = "synthetic-mind"


def is_root() -> bool:
    return os.geteuid() == 0


def mind_home() -> Path:
    return Path(os.environ.get("MIND_HOME") or user_data_path(NAME)).expanduser().resolve()


def programs_cache() -> Path:
    """Shared by one user's minds. Root's is outside its home, which the server cannot enter."""
    return site_cache_path(NAME) if is_root() else user_cache_path(NAME)


def make_private(folder: Path) -> Path:
    """A folder that already exists is not ours to change."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
