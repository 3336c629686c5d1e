from argparse import ArgumentParser
from typing import Any

from cognition.api.contradictions import TwoRules
from cognition.management.lines import contradiction_lines
from cognition.review.opposing import open_contradiction
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Say that two rules disagree."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for side in "ab":
            parser.add_argument(side, type=int, help="a rule's id")

    def handle(self, *args: Any, **options: Any) -> None:
        opened = open_contradiction(actor=COMMAND_LINE, **self.checked(TwoRules, options))
        self.say(contradiction_lines(opened.row))
