"""Reading the labelled sets, and splitting their results. `data/README.md` has the formats."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

BUNDLED = Path(__file__).parent / "data"

Case = dict[str, Any]
Result = TypeVar("Result")


def load(name: str, folder: Path = BUNDLED) -> list[Case]:
    """The cases of `name`.jsonl: a bundled set, or a public one from the folder given."""
    with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def grouped(cases: Sequence[Case], results: Sequence[Result], key: str) -> dict[str, list[Result]]:
    """Each case's result, under the value that the case has for `key`."""
    groups: dict[str, list[Result]] = {}
    for case, result in zip(cases, results, strict=True):
        groups.setdefault(case[key], []).append(result)
    return dict(sorted(groups.items()))


def by_language(cases: Sequence[Case], results: Sequence[Result]) -> dict[str, list[Result]]:
    """Every result under "all", then those of each language."""
    return {"all": list(results), **grouped(cases, results, "language")}
