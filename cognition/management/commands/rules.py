from argparse import ArgumentParser
from typing import Any

from cognition.api.heuristics import RuleFilters, listed_rules
from cognition.api.shapes import HeuristicSerializer
from cognition.management.lines import rule_line
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "List the rules that a mode shows, now or at an earlier time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("q", nargs="?", help="words to search for")
        parser.add_argument("--mode", help="a mode, or all")
        parser.add_argument("--review", help="pending, approved or rejected")
        parser.add_argument("--as-of", help="a date or a time, in ISO 8601")
        parser.add_argument("--project", action="append")
        parser.add_argument("--domain", action="append")
        parser.add_argument("--limit", type=int, default=50)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        found = listed_rules(COMMAND_LINE, self.checked(RuleFilters, options))
        rules = found[: max(options["limit"], 0)]
        if options["json"]:
            self.say_json(HeuristicSerializer(rules, many=True).data)
        else:
            self.say("\n".join(map(rule_line, rules)) or "No rule is listed.")
