from argparse import ArgumentParser
from typing import Any

from cognition.api.not_relevant import NewMark
from cognition.consult.not_relevant import (
    Marked,
    all_marks,
    mark_not_relevant,
    unmark,
    with_their_rules,
)
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Keep a rule, precedent or Decision out of the answers to a situation, or list those."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", metavar="TEXT", help="the situation")
        one = parser.add_mutually_exclusive_group()
        one.add_argument("--rule", dest="heuristic_id", metavar="RULE")
        one.add_argument("--thought", dest="thought_id", metavar="THOUGHT")
        one.add_argument("--decision", dest="decision_id", metavar="DECISION")
        one.add_argument("--undo", type=int, metavar="MARK", help="take a mark back")

    def handle(self, *args: Any, words: list[str], undo: int | None, **options: Any) -> None:
        if undo is not None:
            unmark(actor=COMMAND_LINE, mark_id=undo)
            self.say("It can be given again.")
            return
        if words or options["heuristic_id"] or options["thought_id"] or options["decision_id"]:
            given = self.checked(NewMark, {**options, "situation": " ".join(words)})
            marks = [mark_not_relevant(actor=COMMAND_LINE, **given).row]
        else:
            marks = list(all_marks())
        self.say("\n".join(map(mark_line, with_their_rules(marks))) or "Nothing is marked.")


def mark_line(marked: Marked) -> str:
    mark, rule = marked.mark, marked.rule
    if mark.decision:
        subject = f"decision {mark.decision.pk} {mark.decision.name}"
    else:
        subject = f"#{rule.pk} {rule}" if rule else f"thought {mark.thought_id}"
    return f"{subject}, for “{' '.join(mark.situation.split())}”  [mark {mark.pk}]"
