from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from mindbase.commands import MindCommand
from mindsite.backups.restoring import restore_backup


class Command(MindCommand):
    help = "Load a backup into an empty mind."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `mind backup` wrote")
        parser.add_argument("--replace", action="store_true", help="overwrite a mind that has data")

    def handle(self, *args: Any, **options: Any) -> None:
        restore_backup(path=options["path"].expanduser(), replace=options["replace"])
        self.stdout.write(f"Restored {options['path']}, with its accounts and tokens.")
