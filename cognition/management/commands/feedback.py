from argparse import ArgumentParser
from typing import Any

from cognition.api.heuristics import Feedback
from cognition.management.lines import rule_line
from cognition.review.feedback import give_feedback
from cognition.review.wording import PARTS
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Approve, reject or modify a rule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("heuristic_id", metavar="RULE")
        parser.add_argument("verdict", help="approve, reject or modify")
        for part in PARTS:
            parser.add_argument(f"--{part}", help=f"with modify: the new {part}")

    def handle(self, *args: Any, **options: Any) -> None:
        changes = {part: options[part] for part in PARTS if options[part] is not None}
        given = self.checked(Feedback, {**options, "changes": changes})
        self.say(rule_line(give_feedback(actor=COMMAND_LINE, **given).row))
