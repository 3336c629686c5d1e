"""Run sections of the quality benchmark and print their tables as Markdown."""

import argparse
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from benchmarks.quality import Options
from benchmarks.quality.scratch import set_up_django
from mindsite.cluster.throwaway import throwaway_home

SECTIONS: list[str] = [
    # Modules of this package, in the order of the report.
    "reading",
    "extraction",
    "wording",
    "pairs",
    "changes",
    "full_mind",
    "classification",
    "precedents",
    "consult",
    "search",
    "check",
    "decisions",
    "track_record",
    "mirror",
]


def main(arguments: Sequence[str] | None = None) -> None:
    sections, options = _parse(arguments)
    with throwaway_home() as cluster:
        if cluster:
            cluster.start()
        set_up_django()
        for name in sections:
            _report(name, options)


def _report(section: str, options: Options) -> None:
    print(f"## {section.replace('_', ' ').capitalize()}\n", flush=True)
    for table in import_module(f"benchmarks.quality.{section}").run(options):
        print(f"{table.markdown()}\n", flush=True)


def _parse(arguments: Sequence[str] | None) -> tuple[list[str], Options]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    known = ", ".join(SECTIONS)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{known} (default: all)")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="also measure on public data")
    parser.add_argument("--ollama", metavar="MODEL", help="also measure this Ollama model")
    parser.add_argument("--part", choices=("test", "tuning"), default="test")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.sections if name not in SECTIONS]:
        parser.error(f"no section named {', '.join(unknown)}; choose from {known}")
    if given.data and not given.data.is_dir():
        parser.error(f"--data: {given.data} is not a folder")
    return given.sections or SECTIONS, Options(given.data, given.ollama, given.part)


if __name__ == "__main__":
    main()
