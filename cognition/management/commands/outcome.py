from argparse import ArgumentParser
from typing import Any

from cognition.api.outcomes import RESULTS, NewOutcome
from cognition.management.lines import rule_line
from cognition.review.outcomes import record_outcome
from cognition.rules.lookup import current_version
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Record that a rule was followed or broken, and how it went."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("heuristic_id", metavar="RULE")
        parser.add_argument("conduct", choices=["followed", "broken"])
        parser.add_argument("result", nargs="?", choices=RESULTS)
        parser.add_argument("--note")
        parser.add_argument("--at", dest="happened_at", help="when it happened; by default now")

    def handle(self, *args: Any, conduct: str, **options: Any) -> None:
        given = self.checked(NewOutcome, {**options, "followed": conduct == "followed"})
        outcome = record_outcome(actor=COMMAND_LINE, **given).row
        self.say(rule_line(current_version(outcome.lineage_id)))
