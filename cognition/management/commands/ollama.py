from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from cognition.inference.language_model import choose_model, configured, status
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Choose the Ollama model that reads implied rules, or show its state."

    def add_arguments(self, parser: ArgumentParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("model", nargs="?", help="a model that Ollama has pulled")
        choice.add_argument("--off", action="store_true", help="use only the built-in reader")
        parser.add_argument("--url", default="", help="the server's address")
        parser.add_argument(
            "--allow-remote", action="store_true", help="accept a model that runs in a cloud"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["model"] or options["off"] or options["url"]:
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
