"""Print a seeded sample of the rules that a folder of Markdown notes gives, to be read and judged.

python -m benchmarks.quality.proposals FOLDER [--size 100] [--seed 0]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from random import Random

from benchmarks.quality import Table
from cognition.domain.ports import Excerpt
from cognition.inference.reader import Reader
from cognition.notes.importers.formats import read_file
from cognition.notes.importers.notes import Note, Options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    excerpts = list(own_passages(given.folder))
    rules = [rule.wording for each in Reader().extract(excerpts) for rule in each.candidates]
    sample = Random(given.seed).sample(rules, min(given.size, len(rules)))
    title = f"{len(sample)} of {len(rules)} proposals from {len(excerpts)} passages"
    rows = [(number, rule.condition, rule.action) for number, rule in enumerate(sample, 1)]
    print(Table(title, ["", "condition", "action"], rows).markdown())


def own_passages(folder: Path) -> Iterator[Excerpt]:
    for file in sorted(folder.rglob("*.md")):
        for note in read_file(file, PurePosixPath(file.relative_to(folder).as_posix()), Options()):
            passages = note.passages if isinstance(note, Note) else ()
            yield from (
                Excerpt(each.text, each.heading_path) for each in passages if not each.quoted
            )


if __name__ == "__main__":
    main()
