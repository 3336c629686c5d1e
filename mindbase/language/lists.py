"""Word lists, prompts and starter sets, which ship as TOML files beside the code that uses them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read_lists(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(f"{name}.toml").read_text("utf-8"))
