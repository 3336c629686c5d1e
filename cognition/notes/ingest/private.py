"""What was imported of a note before it became private. In doubt, it is erased."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath

from django.db.models import Q, QuerySet

from cognition.domain.phrases import words_of
from cognition.models import Source
from cognition.notes.ingest.arrivals import Arrival
from cognition.notes.ingest.matching import COMMONPLACE

SHARE_OF_PHRASES = 0.5
SHARE_ON_ANOTHER_DAY = 0.9
SHARE_OF_WORDS = 1 / 3
"""Enough where the file's name is the same too."""


def earlier_imports(arrivals: Sequence[Arrival], leaving: QuerySet[Source]) -> set[int]:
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
    return found | {source.pk for source in candidates.iterator() if notes.include(source)}


class PrivateNotes:
    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        # Undated rows of one file share a slot, which then tells nothing.
        self.slots = {a.slot for a in arrivals if a.is_whole_file or a.note.entry}
        files = (a for a in arrivals if a.is_whole_file and not a.found.uploaded)
        self.files = {(arrival.found.path, arrival.note.member) for arrival in files}
        self.by_phrase: dict[tuple[str, str], list[Arrival]] = defaultdict(list)
        self.by_name: dict[str, list[set[str]]] = defaultdict(list)
        for arrival in arrivals:
            words = words_of(" ".join(passage.text for passage in arrival.note.passages))
            for phrase in set(pairwise(words)):
                self.by_phrase[phrase].append(arrival)
            if arrival.is_whole_file:
                self.by_name[arrival.relative_path.name].append(set(words))

    def include(self, source: Source) -> bool:
        words = words_of(source.text)
        phrases, distinct = set(pairwise(words)), set(words)
        holders = (self.by_phrase.get(phrase, [])[:COMMONPLACE] for phrase in phrases)
        shared = Counter(arrival for some in holders for arrival in some)
        namesakes = self.by_name.get(PurePath(source.member or source.path).name, [])
        return (
            source.slot in self.slots
            or (source.path, source.member) in self.files
            or any(len(distinct & theirs) >= SHARE_OF_WORDS * len(distinct) for theirs in namesakes)
            or any(n >= _share(source, arrival) * len(phrases) for arrival, n in shared.items())
        )


def _share(source: Source, arrival: Arrival) -> float:
    then, now = source.written_at, arrival.note.written_at
    return SHARE_ON_ANOTHER_DAY if then and now and then != now else SHARE_OF_PHRASES
