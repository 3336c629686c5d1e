"""Keeping forgotten text out of a note that a new release reads in a new way.

A hash knows a passage only as it was first read. So while a forgotten one is unaccounted for,
a note that may hold it gives only what cannot be that passage.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from pathlib import Path, PurePath

from django.db.models import Q, QuerySet

from cognition.domain.phrases import words_of
from cognition.domain.thoughts import digest_of
from cognition.models import Forgotten, ImportedFile, Source, Thought
from cognition.notes.importers.notes import Passage
from cognition.notes.ingest.arrivals import WHOLE_FILES, Arrival
from cognition.notes.ingest.survey import status_in, version_in

PARAGRAPH_END = re.compile(r"\n\s*\n|^#+ .*", re.MULTILINE)
BULLET = re.compile(r"^\s*(?:[-*+]|\d+[.)]) ", re.MULTILINE)

Clue = tuple[object, ...]
SAME_FILE = ("place", "status")


def words_in(thoughts: Iterable[Thought]) -> set[str]:
    return {word for thought in thoughts for word in words_of(thought.content)}


def may_be_forgotten(passage: Passage, arrival: Arrival, source: Source, known: set[str]) -> bool:
    """`known` are the words of the thoughts that were misread, and that the mind still has."""
    if source.edited_at and passage.written_at and passage.written_at > source.edited_at:
        return False
    found, is_a_file = arrival.found, arrival.is_whole_file and not arrival.note.member
    if is_a_file and digest_of(passage.text) in _as_written(found.file, found.stamp):
        return False
    others = arrival.only_words or set()
    return any(word not in known and word not in others for word in words_of(passage.text))


@lru_cache(maxsize=1)
def _as_written(file: Path, _stamp: str) -> set[str]:
    """Every release reads a paragraph or an item with no markup alike, so its hash settles it."""
    try:
        text = file.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError):
        return set()
    blocks = (BULLET.split(b) if BULLET.match(b) else [b] for b in PARAGRAPH_END.split(text))
    return {digest_of(part) for block in blocks for part in block}


def guard_successors(arrivals: Sequence[Arrival], vanished: Sequence[int]) -> None:
    """A source that was misread may match no note. The doubt then covers those it may have become.

    That happens when its file is moved or exported anew, or falls into other entries.
    """
    new = [arrival for arrival in arrivals if arrival.source and not arrival.source.pk]
    if not new:
        return
    matched = {a.source.pk for a in arrivals if a.source and a.source.pk}
    earlier = Source.objects.filter(version__lt=version_in(new[0].found.stamp))
    unmatched = earlier.exclude(pk__in=matched)
    if not (lost := _with_unseen_erasures(unmatched, arrivals)):
        return
    files = ImportedFile.objects.filter(Q(sources__in=lost) | Q(pk__in=vanished))
    known = words_in(Thought.objects.present().filter(note__in=unmatched.filter(files__in=files)))
    by_clue: dict[Clue, list[Arrival]] = defaultdict(list)
    for arrival in new:
        for clue in _clues_in(arrival):
            by_clue[clue].append(arrival)
    left = set(vanished)
    leads = {s: next(filter(by_clue.__contains__, _clues_to(s, left)), ()) for s in lost}
    for arrival in (arrival for clue in set(leads.values()) for arrival in by_clue[clue]):
        arrival.only_words = known
    for source, clue in leads.items():
        if source.forgotten and not source.snapshot and clue and clue[0] in SAME_FILE:
            for arrival in filter(attrgetter("is_whole_file"), by_clue[clue]):
                arrival.source = source


def _with_unseen_erasures(sources: QuerySet[Source], arrivals: Sequence[Arrival]) -> list[Source]:
    marks = Forgotten.objects.passages().filter(source__in=sources).values_list("source", "digest")
    arriving = {digest for arrival in arrivals for digest in arrival.digests} if marks else set()
    lacking = {pk for pk, digest in marks if digest not in arriving}
    return list(Source.objects.filter(pk__in=lacking).defer("text").prefetch_related("files"))


def _clues_in(arrival: Arrival) -> Iterator[Clue]:
    found, note = arrival.found, arrival.note
    yield "time", note.format, note.written_at and note.written_at.timestamp()
    yield "place", found.place
    if found.is_new:
        yield "status", status_in(found.stamp)
        yield "name", arrival.name
        yield "file name", arrival.relative_path.name
        yield "format", note.format


def _clues_to(source: Source, vanished: set[int]) -> Iterator[Clue]:
    """The narrowest first. Only a file that has just vanished can have become any new one."""
    files = list(source.files.all())
    if source.written_at and source.format not in WHOLE_FILES:
        yield "time", source.format, source.written_at.timestamp()
    yield from (("place", file.place) for file in files)
    yield from (("status", status_in(file.stamp)) for file in files)
    is_in_place = not source.snapshot and os.path.lexists(source.path)
    if files and source.format in WHOLE_FILES and not is_in_place:
        yield "name", source.name
        yield "file name", PurePath(source.member or source.path).name
    if any(file.pk in vanished for file in files):
        yield "format", source.format
