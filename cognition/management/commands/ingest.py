import shlex
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from cognition.management.progress import progress_bar
from cognition.models import Folder
from cognition.notes.exclusions import HASHED
from cognition.notes.importers.notes import DateOrder
from cognition.notes.ingest import Report, ingest
from cognition.notes.ingest.remembered import unwatch
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand

OPTIONS = ("paths", "project", "exclude", "date_order", "text_column", "dry_run", "remember")


class Command(MindCommand):
    help = "Import notes, journals and exports; folders are remembered and rescanned by infer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("paths", nargs="*", metavar="PATH", help="a file, a folder or a zip file")
        add("--project", default="", help="the project of the notes that name none")
        add(
            "--exclude",
            action="append",
            default=[],
            metavar="PATTERN",
            help="leave out what matches, written as in .gitignore; may be repeated",
        )
        add(
            "--date-order",
            choices=[o.value for o in DateOrder],
            default="",
            help="how to read 03/04/2025",
        )
        add("--text-column", default="", metavar="NAME", help="the CSV column or JSON key to read")
        add("--dry-run", action="store_true", help="show what would happen, and change nothing")
        add("--once", dest="remember", action="store_false", help="do not remember the folders")
        add("--list", action="store_true", help="show the remembered folders")
        add("--unwatch", metavar="FOLDER", help="stop rescanning a folder; its thoughts stay")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["unwatch"]:
            unwatch(actor=COMMAND_LINE, path=options["unwatch"])
            self.say("The folder is no longer rescanned. Its thoughts stay.")
        elif options["list"]:
            self.say("\n".join(map(folder_line, Folder.objects.order_by("path"))) or "No folders.")
        elif not options["paths"]:
            raise CommandError("Name a file or a folder to import.")
        else:
            with progress_bar(" steps") as watcher:
                given = {name: options[name] for name in OPTIONS}
                report = ingest(actor=COMMAND_LINE, watcher=watcher, **given)
            self.show(report, detailed=report.dry_run or options["verbosity"] > 1)

    def show(self, report: Report, *, detailed: bool) -> None:
        if detailed:
            for name, added in report.added_by_file.items():
                self.say(f"{added:6} {name}")
            for skipped in report.skipped:
                self.say(f"skipped {skipped}")
        for warning in report.warnings:
            self.stderr.write(f"Warning: {warning}")
        self.say(
            f"Dry run, nothing changed. {report.summary}" if report.dry_run else report.summary
        )
        if report.failures:
            raise CommandError(report.complaint)


def folder_line(folder: Folder) -> str:
    words = [folder.path]
    for name, value in sorted(folder.options.items()):
        if name == HASHED:
            continue
        for one in value if isinstance(value, list) else [value]:
            words += [f"--{name.replace('_', '-')}", one]
    return shlex.join(words)
