from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from cognition.api.consult import Adoption, Situation, as_json
from cognition.consult.adopting import rule_from_precedent
from cognition.consult.advice import Applicable
from cognition.consult.asking import Consultation, consult
from cognition.consult.precedents import Precedent
from cognition.domain.scores import Result
from cognition.management.commands.notrelevant import mark_line
from cognition.management.commands.thoughts import thought_line
from cognition.management.lines import choice_lines, decision_line, rule_line
from cognition.management.setting import add_setting
from cognition.rules.lookup import quotes_of
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand

QUOTES_SHOWN = 2
ENDINGS = {Result.GOOD: "well", Result.BAD: "badly", Result.MIXED: "both ways"}


class Command(MindCommand):
    help = "Give the rules that apply to a situation, and the times you were there before."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="+", metavar="TEXT", help="in Spanish or English")
        parser.add_argument("--limit", help="the most rules to give; by default 5")
        parser.add_argument("--as-of", help="ask the mind as it stood at this date or time")
        parser.add_argument(
            "--make-rule", dest="thought_id", metavar="THOUGHT", help="make one from a precedent"
        )
        add_setting(parser)

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        given = {**options, "situation": " ".join(words)}
        asked = self.checked(Situation, given)
        if options["thought_id"]:
            made = rule_from_precedent(actor=COMMAND_LINE, **self.checked(Adoption, given))
            if not options["json"]:
                self.say(f"Approved: {rule_line(made.row)}")
        answer = consult(actor=COMMAND_LINE, **asked)
        if options["json"]:
            self.say_json(as_json(answer, COMMAND_LINE))
        else:
            self.say("\n".join(_lines(answer)))


def _decisions(answer: Consultation) -> Iterator[str]:
    for bearing in answer.decisions:
        yield f"{bearing.score:.2f}  {decision_line(bearing.decision)}"
        yield from choice_lines(bearing.decision)
    for old in answer.superseded:
        by = f" by decision {old.successor.node.pk}" if old.successor else ""
        yield f"Superseded{by}: {decision_line(old.decision)}"


def _lines(answer: Consultation) -> Iterator[str]:
    yield from _decisions(answer)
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
    if answer.precedents:
        is_close = answer.precedents[0].is_close
        yield "\nYou were here before:" if is_close else "\nThe nearest in your notes:"
        yield from (line for one in answer.precedents for line in _precedent(one))
        if not answer.applicable:
            yield f"Add --make-rule {answer.precedents[0].thought.pk} to make the first a rule."
    for marked in answer.not_relevant:
        yield f"Not relevant: {mark_line(marked)}"


def _precedent(one: Precedent) -> Iterator[str]:
    yield thought_line(one.thought, one.quote)
    if one.result != Result.UNKNOWN:
        yield f"      ended {ENDINGS[one.result]}" + (f": {one.ending}" if one.ending else "")
    if one.later:
        yield f"      later #{one.later.pk} {one.later}"


def _applicable(one: Applicable) -> Iterator[str]:
    match, signs = one.match, one.match.signs
    yield f"{match.score:.2f}  {rule_line(match.rule)}"
    notes = [
        f"meaning {signs.meaning:.2f}, words {signs.words:.2f}, reading {signs.reading:.2f}, "
        f"standing {match.standing:.2f}",
        *([f"later #{one.later.pk} {one.later}"] if one.later else []),
        *(f"holds in {home.name}" for home in one.holds_in),
        *(f"unless #{rule.pk} {rule}" for rule in one.unless),
        *(f"“{' '.join(q.quote.split())}”" for q in quotes_of(match.rule)[:QUOTES_SHOWN]),
    ]
    yield from (f"      {note}" for note in notes)
