"""Measure speed and print the tables as Markdown. Run it on an otherwise idle machine."""

import argparse
import os
import socket
import sys
from pathlib import Path

from benchmarks.quality.scratch import set_up_django
from mindsite.cluster.throwaway import throwaway_home

SECTIONS = ("models", "store", "vault", "wide", "lookups", "lab")
LEAST = {"rules": 100, "notes": 10, "pairs": 10, "one-in": 1, "infers": 1}


def main() -> None:
    options = _parse()
    # Or each command would compile its modules anew, as no installed program does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with throwaway_home() as cluster, socket.socket() as unanswered:
        _without_ollama(unanswered)
        if cluster:
            cluster.start()
        set_up_django()
        from benchmarks.speed.report import machine
        from benchmarks.speed.sections import tables

        print(f"{machine()}\n", flush=True)
        for table in tables(options):
            print(f"{table.markdown()}\n", flush=True)


def _without_ollama(unanswered: socket.socket) -> None:
    """The settings page and `doctor` look for a server even when the pass is off."""
    unanswered.bind(("127.0.0.1", 0))
    os.environ["MIND_OLLAMA_URL"] = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
    os.environ["MIND_OLLAMA_MODEL"] = ""


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add, known = parser.add_argument, ", ".join(SECTIONS)
    add("sections", nargs="*", metavar="SECTION", help=f"{known} (default: all)")
    add("--vault", type=Path, metavar="FOLDER", help="the notes to infer over (default: examples)")
    add("--rules", type=int, default=20_000, help="in the large mind (%(default)s)")
    add("--notes", type=int, default=10_000, help="to store, and to import (%(default)s)")
    add("--one-in", type=int, default=5, help="of the notes goes to the peers (%(default)s)")
    add("--pairs", type=int, default=500, help="to judge (%(default)s)")
    add("--infers", type=int, default=3, help="rounds over the vault (%(default)s)")
    add("--earlier", type=Path, metavar="CHECKOUT", help="of release 0.4.0, to compare with")
    add(
        "--peers-python",
        default=sys.executable,
        metavar="PYTHON",
        help="to make the peers' environment from; Engrama needs an SQLite that loads extensions",
    )
    add("--every-call", action="store_true", help="list them all, not only the slowest")
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"no section named {', '.join(unknown)}; choose from {known}")
    if options.vault and not options.vault.is_dir():
        parser.error(f"--vault: {options.vault} is not a folder")
    if options.rules < 10_000 and "wide" in (options.sections or SECTIONS):
        parser.error("--rules: the wide section needs 10000, or its small mind runs out of rows")
    if options.earlier and not (options.earlier / "manage.py").is_file():
        parser.error(f"--earlier: {options.earlier} has no manage.py")
    for name, least in LEAST.items():
        if getattr(options, name.replace("-", "_")) < least:
            parser.error(f"--{name} takes at least {least}")
    options.sections = options.sections or SECTIONS
    return options


if __name__ == "__main__":
    main()
