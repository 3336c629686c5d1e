from argparse import ArgumentParser
from typing import Any

from cognition.api.shapes import ContradictionSerializer
from cognition.management.lines import rule_line
from cognition.rules.contradictions import change_of_mind, open_contradictions
from cognition.rules.modes import lens_named
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "List the open contradictions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mode", help="a mode, or all")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        pairs = open_contradictions(lens_named(options["mode"]))
        if options["json"]:
            self.say_json(ContradictionSerializer(pairs, many=True).data)
            return
        for pair in pairs:
            notes = [f"Contradiction {pair.pk}: {pair.kind}, score {pair.score:.2f}"]
            if pair.narrower:
                notes.append(f"{pair.narrower.upper()} is the narrower")
            if later := change_of_mind(pair):
                notes.append(f"a change of mind: {later.upper()} was written much later")
            self.say(f"{'; '.join(notes)}\n  A {rule_line(pair.a)}\n  B {rule_line(pair.b)}")
        if not pairs:
            self.say("No contradiction is open.")
