from argparse import ArgumentParser
from typing import Any

from cognition.api.contradictions import Resolve, ResolveGroup
from cognition.domain.contradictions import GroupResolution, Resolution
from cognition.review.resolutions import resolve, resolve_together
from cognition.review.wording import PARTS
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand
from mindbase.refusals import Refusal


class Command(MindCommand):
    help = "Settle a contradiction, or several of one rule."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", type=int, nargs="+", metavar="contradiction")
        parser.add_argument("resolution", help=", ".join(Resolution))
        parser.add_argument(
            "--rule",
            type=int,
            dest="heuristic_id",
            metavar="RULE",
            help=f"the rule that they share; the resolution is then {', '.join(GroupResolution)}",
        )
        parser.add_argument("--narrower", help="with exception: a or b")
        for side in "ab":
            parser.add_argument(f"--{side}-scope", help="with scoped: a project or domain")
        for part in PARTS:
            parser.add_argument(f"--{part}", help=f"with replace: the new rule's {part}")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["heuristic_id"] is not None:
            settled, _ = resolve_together(actor=COMMAND_LINE, **self.checked(ResolveGroup, options))
        elif len(options["ids"]) > 1:
            raise Refusal("To settle several, name the rule that they share with --rule.")
        else:
            rule = {part: options[part] for part in PARTS if options[part] is not None}
            given = self.checked(Resolve, {**options, "rule": rule or None})
            settled = [resolve(actor=COMMAND_LINE, contradiction_id=options["ids"][0], **given).row]
        for pair in settled:
            self.say(f"Contradiction {pair.pk} is settled: {pair.get_resolution_display()}.")
