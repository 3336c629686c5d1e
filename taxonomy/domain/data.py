"""The word lists and starter sets that ship in `taxonomy/data`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("taxonomy") / "data" / f"{name}.toml").read_text("utf-8"))
