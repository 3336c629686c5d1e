from argparse import ArgumentParser
from typing import Any

from cognition.management.lines import rule_line
from cognition.models import Heuristic
from cognition.review.feedback import Decision, review_all
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand
from mindbase.refusals import Missing, Refusal
from taxonomy.domain.facets import DECISION, PROJECT
from taxonomy.domain.sight import Sight
from taxonomy.models import Node
from taxonomy.queries.names import term_named
from taxonomy.services.sharing import share_node


class Command(MindCommand):
    help = "Share rules or a project with agents, and list the shared rules and decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("rules", nargs="*", type=int, metavar="RULE", help="approves it too")
        parser.add_argument("--project", help="all that is approved or accepted in it today")
        parser.add_argument("--stop", action="store_true", help="stop sharing them")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, name, stop = options["rules"], options["project"], options["stop"]
        project = term_named(PROJECT, name) if name else None
        if name is not None and project is None:
            raise Missing(f"No project is named “{name}”.", field="project")
        if stop and not (rules or project):
            raise Refusal("Name the rules or the project to stop sharing.")
        if rules:
            decision: Decision = "unshare" if stop else "share"
            review_all(actor=COMMAND_LINE, heuristic_ids=rules, decision=decision)
        if project:
            share_node(actor=COMMAND_LINE, node=project, shared=not stop)
        shared = Heuristic.objects.shared().select_related("lineage").order_by("pk")
        self.say("\n".join(map(rule_line, shared)) or "No rule is shared.")
        for node in Node.objects.visible(Sight.SHARED).filter(kind=DECISION).order_by("pk"):
            self.say(f"decision {node.pk} {node.name}")
