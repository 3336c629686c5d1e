"""Checks lives, and counts their entries by what they hold, with their mean length in words."""

import sys
from pathlib import Path
from statistics import fmean

from pydantic import ValidationError

from labelled.lives import Life, read_life


def describe(life: Life) -> str:
    lengths: dict[str, list[int]] = {}
    for entry in life.entries:
        lengths.setdefault(entry.marked.holds, []).append(len(entry.marked.body.split()))
    counts = (f"{len(each)} {held} ({fmean(each):.0f} words)" for held, each in lengths.items())
    return f"{life.name}: {', '.join(sorted(counts))}, {len(life.lessons)} lessons"


def main(names: list[str]) -> bool:
    """Whether any file is faulty."""
    faulty = False
    for name in names:
        try:
            print(describe(read_life(Path(name))))
        except ValueError as error:
            faulty = True
            errors = error.errors(include_input=False) if isinstance(error, ValidationError) else ()
            print(f"{name}: {[(each['loc'], each['msg']) for each in errors] or error}")
    return faulty


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
