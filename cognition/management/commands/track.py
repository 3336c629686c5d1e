from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from cognition.api.track_record import SecondLookSerializer, TrackRecordSerializer, TrackRequest
from cognition.management.lines import rule_line
from cognition.rules.lookup import rule_by_id
from cognition.track_record.tallies import TrackRecord, second_looks, track_record, with_rules
from cognition.track_record.tracking import reaffirm, track
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Show how a rule fared in your dated notes, or the rules that need a second look."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("heuristic_id", nargs="?", metavar="RULE")
        parser.add_argument("--keep", action="store_true", help="say that RULE still holds")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, keep: bool, **options: Any) -> None:
        pk = self.checked(TrackRequest, options).get("heuristic_id")
        if keep:
            if not pk:
                raise CommandError("--keep needs a RULE.")
            reaffirm(actor=COMMAND_LINE, heuristic_id=pk)
        tracked = track(actor=COMMAND_LINE, heuristic_id=pk)
        if pk:
            self._record(track_record(rule_by_id(pk)), as_json=options["json"])
        else:
            self._second_looks(len(tracked.findings), as_json=options["json"])

    def _record(self, record: TrackRecord, *, as_json: bool) -> None:
        if as_json:
            self.say_json(TrackRecordSerializer(record).data)
            return
        self.say(rule_line(record.rule))
        counts = f"Followed: {record.followed}, broken: {record.broken}"
        self.say(f"{counts}, of which unconfirmed: {record.unconfirmed}.")
        for one in record.outcomes:
            day, words = timezone.localdate(one.happened_at), (one.quote or one.note).split()
            conduct = "followed" if one.followed else "broken"
            self.say(f"  {day}  {conduct:<8}  {one.status:<9}  {' '.join(words)}")

    def _second_looks(self, found: int, *, as_json: bool) -> None:
        looks = with_rules(second_looks(timezone.now()))
        if as_json:
            self.say_json(SecondLookSerializer(looks, many=True).data)
            return
        self.say(f"New findings: {found}, rules for a second look: {len(looks)}.")
        for look, rule in looks:
            since = timezone.localdate(look.confirmed_at)
            self.say(rule_line(rule))
            self.say(f"  followed: {look.followed}, broken: {look.broken}, last confirmed: {since}")
