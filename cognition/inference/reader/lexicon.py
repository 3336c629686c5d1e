"""The word lists of `lexicon.toml`."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def listed(name: str) -> tuple[str, ...]:
    lists = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
    return tuple(lists[name])
