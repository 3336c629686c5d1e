from argparse import ArgumentParser
from typing import Any

from cognition.api.shapes import ContradictionSerializer
from cognition.management.lines import contradiction_lines
from cognition.rules.contradictions import open_contradictions, open_groups
from cognition.rules.modes import lens_named
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "List the open contradictions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mode", help="a mode, or all")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        lens = lens_named(options["mode"])
        pairs = open_contradictions(lens)
        if options["json"]:
            self.say_json(ContradictionSerializer(pairs, many=True).data)
            return
        for pair in pairs:
            self.say(contradiction_lines(pair))
        for rule, ids in open_groups(lens).items():
            command = f"mind resolve {' '.join(map(str, ids))} RESOLUTION --rule {rule}"
            self.say(f"Rule {rule} is in {len(ids)}. To settle them together: {command}")
        if not pairs:
            self.say("No contradiction is open.")
