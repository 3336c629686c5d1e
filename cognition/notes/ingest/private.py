"""What was imported of a note before it became private. In doubt, it is erased."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import PurePath

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cognition.domain.phrases import words_of
from cognition.models import Source
from cognition.notes.ingest.arrivals import Arrival
from cognition.notes.ingest.matching import COMMONPLACE
from cognition.notes.ingest.report import Remark, Report

SHARE_OF_PHRASES = 0.5
SHARE_ON_ANOTHER_DAY = 0.9
SHARE_OF_WORDS = 1 / 3
"""Enough where the file's name is the same too."""
SOURCES_NAMED = 10


def earlier_imports(
    arrivals: Sequence[Arrival], leaving: QuerySet[Source], report: Report
) -> set[int]:
    """The ids of the sources. `leaving` are those that no file holds after this import.

    A note that is edited or renamed as it is marked may share no whole passage with its source.
    So a source that nothing else accounts for goes too, if a private note has much of its text.
    """
    private = [arrival for arrival in arrivals if arrival.note.private]
    if not private:
        return set()
    found = {arrival.source.pk for arrival in private if arrival.source and arrival.source.pk}
    names = {a.name for a in private if a.is_snapshot and (a.is_whole_file or a.note.entry)}
    unaccounted = Source.objects.filter(Q(pk__in=leaving) | Q(name__in=names, snapshot=True))
    claimed = [arrival.source.pk for arrival in arrivals if arrival.source and arrival.source.pk]
    notes = PrivateNotes(private)
    candidates = unaccounted.exclude(pk__in=claimed).exclude(forgotten=True).exclude(text="")
    explained = {arrival for arrival in private if arrival.source}
    deleted = []
    for source in candidates.iterator(1000):
        if successors := notes.holding(source):
            found.add(source.pk)
            explained.update(successors)
        elif not (source.gone or source.snapshot or os.path.lexists(source.path)):
            deleted.append(source)
    new = [a for a in private if a.found.is_new and not a.is_snapshot and a not in explained]
    report.warnings += [remark for each in new for remark in _perhaps_rewritten(each, deleted)]
    return found


def _perhaps_rewritten(arrival: Arrival, deleted: Sequence[Source]) -> Iterator[Remark]:
    """With another name and other words, nothing tells it from a new note: inodes are reused."""
    fitting = (source for source in deleted if not _are_of_two_days(source, arrival))
    if sources := list(islice(fitting, SOURCES_NAMED + 1)):
        named = ", ".join(f"{s.pk} ({PurePath(s.path).name})" for s in sources[:SOURCES_NAMED])
        named += ", …" * (len(sources) > SOURCES_NAMED)
        cause = _("If it was one of the deleted notes, forget that source: %(ids)s.")
        yield Remark(arrival.found.path, cause % {"ids": named})


class PrivateNotes:
    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        # Undated rows of one file share a slot, which then tells nothing.
        self.by_slot = {a.slot: a for a in arrivals if a.is_whole_file or a.note.entry}
        files = (a for a in arrivals if a.is_whole_file and not a.found.uploaded)
        self.by_file = {(arrival.found.path, arrival.note.member): arrival for arrival in files}
        self.by_phrase: dict[tuple[str, str], list[Arrival]] = defaultdict(list)
        self.by_name: dict[str, list[tuple[Arrival, set[str]]]] = defaultdict(list)
        for arrival in arrivals:
            words = words_of(" ".join(passage.text for passage in arrival.note.passages))
            for phrase in set(pairwise(words)):
                self.by_phrase[phrase].append(arrival)
            if arrival.is_whole_file:
                self.by_name[arrival.relative_path.name].append((arrival, set(words)))

    def holding(self, source: Source) -> list[Arrival]:
        """Those that are in its place, or that have much of its text."""
        words = words_of(source.text)
        phrases, distinct = set(pairwise(words)), set(words)
        holders = (self.by_phrase.get(phrase, [])[:COMMONPLACE] for phrase in phrases)
        shared = Counter(arrival for some in holders for arrival in some)
        namesakes = self.by_name.get(PurePath(source.member or source.path).name, [])
        in_place = (self.by_slot.get(source.slot), self.by_file.get((source.path, source.member)))
        return [
            *filter(None, in_place),
            *(a for a, said in namesakes if len(distinct & said) >= SHARE_OF_WORDS * len(distinct)),
            *(a for a, count in shared.items() if count >= _share(source, a) * len(phrases)),
        ]


def _share(source: Source, arrival: Arrival) -> float:
    return SHARE_ON_ANOTHER_DAY if _are_of_two_days(source, arrival) else SHARE_OF_PHRASES


def _are_of_two_days(source: Source, arrival: Arrival) -> bool:
    then, now = source.written_at, arrival.note.written_at
    return bool(then and now and then != now)
