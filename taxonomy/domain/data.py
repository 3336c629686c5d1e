"""The word lists and starter sets that ship in `taxonomy/data`."""

from typing import Any

from mindbase.language.lists import read_lists


def read(name: str) -> dict[str, Any]:
    return read_lists("taxonomy", f"data/{name}")
