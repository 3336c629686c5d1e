import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from cognition.reports.exports import FORMATS, TABLES, Selection, save, write
from mindbase.commands import MindCommand

BY_SUFFIX = {".csv": "csv", ".md": "agents", ".zip": "markdown"}


class Command(MindCommand):
    help = "Write the mind out as JSON, CSV, a Markdown vault or an AGENTS.md."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("path", nargs="?", help="a file, or a folder for the vault; standard output without it")
        add("-o", "--output", help="the same as the path")
        add("--format", choices=list(FORMATS), help="by default, from the file's ending, else json")
        add("--table", choices=list(TABLES), default="", help="csv: what to list; rules by default")
        add("--project", default="", help="agents: only the rules of this project")
        add("--domain", default="", help="agents: only the rules of this domain")
        add("--mode", default="", help="agents: only the rules that this mode shows")
        add("--force", action="store_true", help="replace files that are already there")

    def handle(self, *args: Any, **options: Any) -> None:
        given = options["output"] or options["path"] or "-"
        name = options["format"] or BY_SUFFIX.get(Path(given).suffix.lower(), "json")
        selection = Selection(name, *(options[o] for o in ("table", "project", "domain", "mode")))
        if given != "-":
            for page in save(selection, Path(given).expanduser(), overwrite=options["force"]):
                self.stderr.write(
                    f"Warning: {page} is outdated, but stays: it may hold your edits."
                )
            self.say(f"Wrote {given}.")
        elif name == "markdown":
            raise CommandError("Name a folder or a zip file for the vault.")
        else:
            write(selection, sys.stdout.buffer)
