from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from cognition.api.consult import Situation, as_json
from cognition.consult.advice import Applicable
from cognition.consult.asking import Consultation, consult
from cognition.management.lines import rule_line
from cognition.management.setting import add_setting
from cognition.rules.lookup import quotes_of
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand

QUOTES_SHOWN = 2


class Command(MindCommand):
    help = "Give the rules that apply to a situation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="TEXT", help="in Spanish or English")
        parser.add_argument("--limit", help="the most rules to give; by default 5")
        parser.add_argument("--as-of", help="ask the mind as it stood at this date or time")
        add_setting(parser)

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        asked = self.checked(Situation, {**options, "situation": " ".join(words)})
        answer = consult(actor=COMMAND_LINE, **asked)
        if options["json"]:
            self.say_json(as_json(answer, COMMAND_LINE))
        else:
            self.say("\n".join(_lines(answer)))


def _lines(answer: Consultation) -> Iterator[str]:
    if not answer.applicable:
        yield f"No rule applies in mode {answer.mode}."
    for one in answer.applicable:
        yield from _applicable(one)
    for lost in answer.overridden:
        homes = ", ".join(home.name for home in lost.holds_in)
        why = f"by #{lost.by.pk}" if lost.by else f"holds in {homes}"
        yield f"Overridden ({lost.reason}, {why}): {rule_line(lost.match.rule)}"
    for pair in answer.conflicts:
        yield f"Unsettled ({pair.kind} {pair.pk}): #{pair.a.pk} {pair.a} / #{pair.b.pk} {pair.b}"
    for hidden in answer.hidden:
        yield f"Hidden: {rule_line(hidden.match.rule)} {hidden.reason}"


def _applicable(one: Applicable) -> Iterator[str]:
    match, signs = one.match, one.match.bearing
    yield f"{match.score:.2f}  {rule_line(match.rule)}"
    notes = [
        f"meaning {signs.meaning:.2f}, words {signs.words:.2f}, reading {signs.reading:.2f}, "
        f"standing {match.standing:.2f}",
        *(f"holds in {home.name}" for home in one.holds_in),
        *(f"unless #{rule.pk} {rule}" for rule in one.unless),
        *(f"“{' '.join(q.quote.split())}”" for q in quotes_of(match.rule)[:QUOTES_SHOWN]),
    ]
    yield from (f"      {note}" for note in notes)
