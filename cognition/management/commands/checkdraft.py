import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from cognition.api.consult import Draft, as_json
from cognition.consult.check import DraftCheck, check_draft
from cognition.domain.consult import DRAFT_LIMIT
from cognition.management.lines import choice_lines, decision_line, rule_line
from cognition.management.setting import add_setting
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand

CLASHED = 3


class Command(MindCommand):
    help = "Show which passages of a plan go against which approved rules and decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="UTF-8 text; - reads standard input")
        parser.add_argument("--strict", action="store_true", help=f"exit with {CLASHED} on a clash")
        add_setting(parser)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        asked = self.checked(Draft, {**options, "draft": _read(file)})
        answer = check_draft(actor=COMMAND_LINE, **asked)
        if options["json"]:
            self.say_json(as_json(answer, COMMAND_LINE))
        else:
            self._report(answer)
        if options["strict"] and answer.clashes:
            raise CommandError("The draft goes against your rules.", returncode=CLASHED)

    def _report(self, answer: DraftCheck) -> None:
        for passage in answer.passages:
            if passage.against or passage.against_decisions:
                self.say(f"“{passage.text}”")
            for clash in passage.against:
                self.say(f"  {clash.score:.2f}  goes against {rule_line(clash.rule)}")
                if clash.hidden:
                    self.say(f"        The mode {answer.mode} hides this rule. {clash.hidden}")
            for one in passage.against_decisions:
                how = f"chooses “{one.option}”, rejected in" if one.option else "goes against"
                self.say(f"  {one.score:.2f}  {how} {decision_line(one.decision)}")
                for line in choice_lines(one.decision):
                    self.say(f"  {line}")
        counts = f"Passages: {len(answer.passages)}, approved rules: {answer.rules}"
        counts += f", decisions: {answer.decisions}" if answer.decisions else ""
        self.say(f"{counts}, clashes: {answer.clashes}.")


def _read(file: str) -> str:
    try:
        with sys.stdin if file == "-" else Path(file).open(encoding="utf-8-sig") as stream:
            text = stream.read(DRAFT_LIMIT + 1)
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CommandError(f"{file} is not UTF-8 text.") from error
    if len(text) > DRAFT_LIMIT:
        raise CommandError(f"{file} has more than {DRAFT_LIMIT} characters. Check it in parts.")
    return text
