import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from cognition.inference.language_model import choose_model, configured, own_models, status
from cognition.inference.ollama.installing import MEGABYTE, download_size, install
from cognition.management.progress import progress_bar
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Install or choose the language model that words lessons, or show its state."

    def add_arguments(self, parser: ArgumentParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("model", nargs="?", help="a model that Ollama has pulled")
        choice.add_argument("--off", action="store_true", help="use only the built-in reader")
        choice.add_argument(
            "--install", action="store_true", help="download a private Ollama and a model for it"
        )
        parser.add_argument(
            "--file", type=Path, metavar="GGUF", help="install this model instead of the default"
        )
        parser.add_argument("--url", default="", help="the server's address")
        parser.add_argument(
            "--allow-remote", action="store_true", help="accept a model that runs in a cloud"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["file"] and not options["install"]:
            raise CommandError("--file goes with --install.")
        if options["install"] and options["url"]:
            raise CommandError("--url names an Ollama of your own, which needs no --install.")
        if options["install"]:
            self._install(options["file"])
        elif options["model"] or options["off"] or options["url"]:
            choose_model(
                actor=COMMAND_LINE,
                model="" if options["off"] else options["model"] or configured().name,
                url=options["url"],
                allow_remote=options["allow_remote"],
            )
        state = status(probe_when_off=not options["off"])
        if state.from_environment:
            self.say("MIND_OLLAMA_MODEL is set here, and takes precedence over the stored choice.")
        if state.installed:
            self.say(f"Installed: {', '.join(state.installed)}")
        if state.on and not state.ready:
            raise CommandError(state.message)
        self.say(state.message)

    def _install(self, file: Path | None) -> None:
        if not file and (own := own_models()):
            self.say(f"You already run Ollama, with {', '.join(own)}.")
            self.say("`mind ollama MODEL` uses one of those, and downloads nothing.")
        if size := download_size(with_model=not file):
            self.say(f"This downloads up to {size // MEGABYTE:,} MB.")
            self.stdout.flush()
            if sys.stdin.isatty() and not _agrees():
                raise CommandError("Nothing was installed.")
        with progress_bar(" MB") as watcher:
            install(actor=COMMAND_LINE, file=file, watcher=watcher)


def _agrees() -> bool:
    try:
        return input("Go on? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        return False
