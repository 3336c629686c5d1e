from argparse import ArgumentParser
from typing import Any

from cognition.api.contradictions import Resolve
from cognition.domain.contradictions import Resolution
from cognition.review.resolutions import resolve
from cognition.review.wording import PARTS
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Settle a contradiction."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("contradiction", type=int)
        parser.add_argument("resolution", help=", ".join(Resolution))
        parser.add_argument("--narrower", help="with exception: a or b")
        for side in "ab":
            parser.add_argument(f"--{side}-scope", help="with scoped: a project or domain")
        for part in PARTS:
            parser.add_argument(f"--{part}", help=f"with replace: the new rule's {part}")

    def handle(self, *args: Any, contradiction: int, **options: Any) -> None:
        rule = {part: options[part] for part in PARTS if options[part] is not None}
        given = self.checked(Resolve, {**options, "rule": rule or None})
        settled = resolve(actor=COMMAND_LINE, contradiction_id=contradiction, **given).row
        self.say(f"Contradiction {settled.pk} is settled: {settled.get_resolution_display()}.")
