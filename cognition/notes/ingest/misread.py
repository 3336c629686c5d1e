"""Keeping forgotten text out of a file that a new release reads in a new way.

A hash knows a passage only as it was first read. So while a forgotten one is unaccounted for,
nothing comes in from its note but other readings of the thoughts that the mind still has.
"""

from collections.abc import Iterable, Sequence

from cognition.domain.phrases import words_of
from cognition.models import Forgotten, Source, Thought
from cognition.notes.ingest.arrivals import ReadFile


def words_in(thoughts: Iterable[Thought]) -> set[str]:
    return {word for thought in thoughts for word in words_of(thought.content)}


def guard_regrouped(files: Sequence[ReadFile]) -> None:
    """Where a file falls into other entries than before, the doubt covers all of them."""
    unedited = [file for file in files if file.found.unedited]
    erased = Forgotten.objects.passages().values("source")
    with_erasures = Source.objects.filter(pk__in=erased, files__isnull=False)
    places = set(with_erasures.values_list("files__place", flat=True)) if unedited else set()
    for file in (file for file in unedited if file.found.place in places):
        matched = [a.source.pk for a in file.arrivals if a.source and a.source.pk]
        dissolved = Source.objects.filter(files__place=file.found.place).exclude(pk__in=matched)
        forgotten = Forgotten.objects.passages().filter(source__in=dissolved)
        arriving = {digest for arrival in file.arrivals for digest in arrival.digests}
        if not arriving.issuperset(forgotten.values_list("digest", flat=True)):
            known = words_in(Thought.objects.present().filter(note__in=dissolved))
            for arrival in file.arrivals:
                arrival.only_words = known
