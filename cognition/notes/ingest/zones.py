"""Knowing a note again after the mind's time zone has changed.

A date that names no zone then means another instant, and the hashes of a source hold the instant.
"""

from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.conf import settings

from cognition.models import Source
from cognition.notes.importers.entries import entry_at
from cognition.notes.ingest.arrivals import Arrival

IDENTITY = ("digest", "slot", "name", "written_at")


class FormerZones:
    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        others = Source.objects.exclude(zone__in=("", settings.TIME_ZONE))
        self._today: dict[tuple[str, str, object], object] = {}
        self.arrivals: list[Arrival] = []
        """As they would have arrived in each zone that some source was last read in."""
        for zone in others.values_list("zone", flat=True).distinct():
            for arrival in arrivals:
                if former := _read_in(arrival, zone):
                    self.arrivals.append(former)
                    then, now = former.identity, arrival.identity
                    self._today |= {(zone, name, then[name]): now[name] for name in IDENTITY}

    def bring_up_to_date(self, source: Source) -> None:
        """In memory only."""
        for name in IDENTITY if self._today else ():
            value = getattr(source, name)
            setattr(source, name, self._today.get((source.zone, name, value), value))


def _read_in(arrival: Arrival, zone: str) -> Arrival | None:
    note = arrival.note
    if note.written_at is None or note.written_at.tzinfo is not arrival.found.options.zone:
        return None
    moment = note.written_at.replace(tzinfo=ZoneInfo(zone))
    entry = entry_at(moment) if note.entry == entry_at(note.written_at) else note.entry
    return Arrival(arrival.found, replace(note, written_at=moment, entry=entry))
