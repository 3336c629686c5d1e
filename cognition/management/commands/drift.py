from argparse import ArgumentParser
from typing import Any

from cognition.api.history import Period, changes_as_json, totals_as_json
from cognition.management.lines import rule_line
from cognition.reports.drift import drift
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Report what changed between two dates."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("since", help="a date or a time, in ISO 8601")
        parser.add_argument("until", nargs="?", help="by default, now")
        parser.add_argument("--limit", type=int, default=50)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        report = drift(**self.checked(Period, options))
        shown = report.changes[: max(options["limit"], 0)]
        if options["json"]:
            self.say_json({**totals_as_json(report), "results": changes_as_json(report, shown)})
            return
        self.say(
            ", ".join(f"{kind}: {count}" for kind, count in report.counts.items()).capitalize()
        )
        self.say(f"Contradictions opened: {len(report.opened)}, settled: {len(report.settled)}")
        for change, rule in report.with_rules(shown):
            self.say(f"  {change.kind:9}{rule_line(rule)}")
