"""Telling which source each arriving note is: unchanged, moved, copied, edited or new."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from functools import cache
from itertools import islice

from cognition.domain.likeness import is_touched_up
from cognition.models import Forgotten, Source, Thought
from cognition.notes.ingest.arrivals import Arrival
from cognition.notes.ingest.holdings import Holding
from cognition.notes.ingest.zones import FormerZones

COMMONPLACE = 50
"""A passage that more notes than this hold is boilerplate, and identifies none of them."""


def match(arrivals: Sequence[Arrival]) -> None:
    """Give each arrival its source, unsaved if it is new. An empty new note gets none.

    The surer matches are all made first, so that two notes which swap names keep their thoughts.
    """
    index = Index(arrivals)
    for surer in (index.unchanged, index.moved):
        for arrival in arrivals:
            if not arrival.source and not arrival.key and (source := surer(arrival)):
                index.claim(arrival, source)
    rest = [arrival for arrival in arrivals if not arrival.source]
    index.load_passages(rest)
    for arrival in rest:
        if source := index.misread(arrival):
            index.claim(arrival, source)
        elif source := index.copied(arrival):
            arrival.source, arrival.is_copy = source, True
        elif source := index.edited(arrival):
            index.revise(arrival, source)
        elif arrival.note.passages and not arrival.note.private:
            index.revise(arrival, index.add(arrival))


class Index:
    """The sources that these arrivals could be. Unsaved ones have no hash, so `id` names them."""

    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        self.by_pk: dict[int, Source] = {}
        self.by_digest: dict[str, deque[Source]] = defaultdict(deque)
        self.by_name: dict[tuple[str, str], Source] = {}
        self.by_slot: dict[str, list[Source]] = defaultdict(list)
        self.by_key: dict[str, Source] = {}
        self.by_passage: dict[str, dict[int, Source]] = defaultdict(dict)
        self.claims: dict[int, Arrival] = {}
        self.reread = {arrival.found.path for arrival in arrivals}
        self.exists = cache(os.path.lexists)
        self.zones = FormerZones(arrivals)
        self.held: set[tuple[str, int]] = set()
        self.namesakes: dict[str, list[Source]] = defaultdict(list)
        self._load(digest__in={a.note.digest for a in (*arrivals, *self.zones.arrivals)})
        self._load(slot__in={arrival.slot for arrival in arrivals if arrival.is_whole_file})
        self._load(key__in={arrival.key for arrival in arrivals if arrival.key})
        self.in_place = {(source.slot, source.digest): source for source in self.by_pk.values()}

    def _load(self, **lookup: set[str] | set[int]) -> None:
        for source in Source.objects.filter(**lookup).defer("text").order_by("pk"):
            if self.by_pk.setdefault(source.pk, source) is source:
                self.zones.bring_up_to_date(source)
                self._enter(source)

    def _enter(self, source: Source) -> None:
        self.by_digest[source.digest].append(source)
        self.by_slot[source.slot].append(source)
        self.by_name[source.name, source.digest] = source
        if source.snapshot:
            self.namesakes[source.name].append(source)
        if source.key:
            self.by_key[source.key] = source

    def load_passages(self, arrivals: Sequence[Arrival]) -> None:
        holdings = Holding.objects.filter(importedfile__place__in={a.found.place for a in arrivals})
        self.held = set(holdings.values_list("importedfile__place", "source"))
        self._load(slot__in={arrival.slot for arrival in arrivals if arrival.note.entry})
        self._load(name__in={a.name for a in arrivals if a.is_whole_file and a.is_snapshot})
        digests = {digest for arrival in arrivals for digest in arrival.digests}
        pairs = {
            *Thought.objects.filter(digest__in=digests).values_list("digest", "note"),
            *Forgotten.objects.passages()
            .filter(digest__in=digests)
            .values_list("digest", "source"),
        }
        held = sorted((pk, digest) for digest, pk in pairs if pk)
        self._load(pk__in={pk for pk, _ in held} - set(self.by_pk))
        for pk, digest in held:
            self.by_passage[digest][id(self.by_pk[pk])] = self.by_pk[pk]

    def add(self, arrival: Arrival) -> Source:
        source = Source(**arrival.identity)
        self._enter(source)
        return source

    def revise(self, arrival: Arrival, source: Source) -> None:
        """An export of another name that brings no new passage is taken for the older one."""
        unseen = {d for d in arrival.digests if id(source) not in self.by_passage[d]}
        rival = self.claims.get(id(source))
        path = rival.found.path if rival else source.path
        rivals = source.snapshot and arrival.is_snapshot and path not in ("", arrival.found.path)
        if rivals and not (unseen or source.gone or arrival.note.edited_at or arrival.note.private):
            arrival.source, arrival.is_copy = source, True
            return
        self.claim(arrival, source)
        for digest in unseen:
            self.by_passage[digest][id(source)] = source

    def claim(self, arrival: Arrival, source: Source) -> None:
        """Of two exports of one entry, the one that was edited last has the say."""
        arrival.source = source
        rival = self.claims.get(id(source))
        latest = rival.note.edited_at if rival else source.edited_at
        if latest and arrival.note.edited_at and arrival.note.edited_at < latest:
            arrival.is_copy = True
            return
        if rival:
            rival.is_copy = True
        self.claims[id(source)] = arrival
        self.by_name[arrival.name, arrival.note.digest] = source

    def unchanged(self, arrival: Arrival) -> Source | None:
        source = self.in_place.get((arrival.slot, arrival.note.digest))
        return None if id(source) in self.claims else source

    def moved(self, arrival: Arrival) -> Source | None:
        twins = self.by_digest[arrival.note.digest] if arrival.note.passages else deque()
        # Dropping the claimed ones keeps a folder of equal notes linear.
        while twins and id(twins[0]) in self.claims:
            twins.popleft()
        return next(
            (twin for twin in islice(twins, COMMONPLACE) if self._is_free(twin, arrival)), None
        )

    def misread(self, arrival: Arrival) -> Source | None:
        """In a file that nobody edited, a note is the one that was in its place."""
        if not arrival.found.unedited or arrival.key:
            return None
        here = [s for s in self.by_slot[arrival.slot] if (arrival.found.place, s.pk) in self.held]
        return here[0] if len(here) == 1 and id(here[0]) not in self.claims else None

    def copied(self, arrival: Arrival) -> Source | None:
        return None if arrival.key else self.by_name.get((arrival.name, arrival.note.digest))

    def edited(self, arrival: Arrival) -> Source | None:
        if arrival.key:
            return self.by_key.get(arrival.key)
        holders = (self.by_passage[digest].values() for digest in set(arrival.digests))
        sharers = [source for some in holders if len(some) <= COMMONPLACE for source in some]
        shared = Counter(map(id, sharers))
        namesakes = self.namesakes[arrival.name][-COMMONPLACE:] if arrival.is_whole_file else []
        known = {id(source): source for source in (*sharers, *namesakes)}.values()
        kin = [s for s in known if self._is_kin(s, arrival, shared[id(s)])]
        here = self.by_slot[arrival.slot] if arrival.is_whole_file else self._rewritten(arrival)
        kin += [source for source in here if not source.forgotten and id(source) not in self.claims]
        return max(
            kin,
            key=lambda s: (shared[id(s)], s.slot == arrival.slot, not s.gone, s.pk or 0),
            default=None,
        )

    def _rewritten(self, arrival: Arrival) -> list[Source]:
        """The entry of that time in that file, if it says nearly the same and no other had it."""
        here = self.by_slot[arrival.slot] if arrival.note.entry else []
        return here if len(here) == 1 and here[0].pk and _touched_up(here[0], arrival) else []

    def _is_kin(self, source: Source, arrival: Arrival, shared: int) -> bool:
        rival = self.claims.get(id(source))
        if source.slot == arrival.slot:
            return not rival and shared > 0
        if not self._says_the_same(source, arrival, shared):
            return False
        if rival:
            # An older and a newer export, side by side.
            both_exports = rival.is_snapshot and arrival.is_snapshot
            return both_exports and rival.found is not arrival.found and rival.name == arrival.name
        return self._is_free(source, arrival)

    def _says_the_same(self, source: Source, arrival: Arrival, shared: int) -> bool:
        arriving = len(arrival.digests)
        size = max(source.passages, arriving if source.forgotten else 0, 1)
        namesake = arrival.is_whole_file and source.snapshot and source.name == arrival.name
        if namesake and shared < size and source.pk:
            shared += _touched_up(source, arrival)
        if source.written_at != arrival.identity["written_at"] and not arrival.note.private:
            # A corrected date, unless something would be lost by taking it so.
            return shared >= size and (namesake or (arrival.found.place, source.pk) in self.held)
        if namesake and not source.forgotten:
            # Nothing but its name says that an upload replaces another.
            return 2 * shared > size or (2 * shared == size and shared == arriving)
        return 2 * shared >= size

    def _is_free(self, source: Source, arrival: Arrival) -> bool:
        """Whether it may have moved here: its own file no longer vouches for it."""
        if id(source) in self.claims:
            return False
        if source.gone or source.forgotten or (source.snapshot and source.name == arrival.name):
            return True
        on_disk = os.path.isabs(source.path)  # noqa: PTH117
        return on_disk and (source.path in self.reread or not self.exists(source.path))


def _touched_up(source: Source, arrival: Arrival) -> int:
    """How many of the source's passages arrive slightly edited, in the same order."""
    before, after = source.text.split("\n\n"), [p.text for p in arrival.note.passages]
    stored, arriving = set(before), set(after)
    left = (text for text in before if text and text not in arriving)
    came = (text for text in after if text not in stored)
    return sum(map(is_touched_up, left, came))
