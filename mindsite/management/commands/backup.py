from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from mindbase.commands import MindCommand
from mindsite.backups.saving import save_backup


class Command(MindCommand):
    help = "Save the whole mind, history included, to one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", type=Path, nargs="?", default=Path(), help="a file, or a folder (this one)"
        )
        parser.add_argument("--replace", action="store_true", help="overwrite an existing file")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["path"].expanduser()
        if path.is_dir():
            path /= f"mind-{timezone.localtime():%Y-%m-%d-%H%M%S}.backup"
        save_backup(path=path, replace=options["replace"])
        self.stdout.write(f"Saved the mind to {path}")
