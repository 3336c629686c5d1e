"""How a source's thoughts differ from the passages that its note holds now."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from cognition.domain.thoughts import Voice, digest_of
from cognition.models import Forgotten, Source, Thought
from cognition.notes.importers.notes import LEAD_IN_ENDINGS, Passage
from cognition.notes.ingest.arrivals import Arrival
from cognition.notes.ingest.misread import may_be_forgotten, words_in
from cognition.notes.ingest.report import SAMPLES, Remark, Report, Sample
from cognition.notes.ingest.survey import version_in
from cognition.notes.labels import BarredLabels

DISTINCTIVE_WORDS = 4
"""A forgotten passage this long stays out of every note; a shorter one, only out of its own."""

Placed = tuple[int, Passage]
Meaning = tuple[str, bool, str]


@dataclass
class Revision:
    arrival: Arrival
    source: Source
    added: list[Placed] = field(default_factory=list)
    kept: list[tuple[Thought, Placed]] = field(default_factory=list)
    gone: list[Thought] = field(default_factory=list)
    forgotten: int = 0
    withheld: list[Passage] = field(default_factory=list)
    """Perhaps a forgotten passage, read in a new way."""

    def count_in(self, report: Report) -> None:
        name, added = str(self.arrival.relative_path), [passage for _, passage in self.added]
        report.added += len(added)
        report.undated += sum(passage.written_at is None for passage in added)
        report.gone += len(self.gone)
        report.returned += sum(thought.gone for thought, _ in self.kept)
        report.forgotten += self.forgotten + len(self.withheld)
        if self.withheld:
            cause = _(
                "Passages that may be ones that you forgot stay out: %(count)d. "
                "Edit one to import it."
            )
            report.warnings.append(Remark(name, cause % {"count": len(self.withheld)}))
        if not added:
            return
        record = self.arrival.note.record
        report.notes += 1
        report.decisions += bool(record and record.decided and not self.kept)
        report.added_by_file[name] = report.added_by_file.get(name, 0) + len(added)
        if len(report.samples) < SAMPLES:
            first = added[0]
            day = localdate(first.written_at).isoformat() if first.written_at else ""
            report.samples.append(Sample(name, day, self.arrival.project, first.text, first.quoted))


def revise(arrivals: Sequence[Arrival]) -> Iterator[Revision]:
    """A revision for each arrival that has the say over its source. Nothing is written."""
    deciding = [(a, a.source) for a in arrivals if a.source and not a.is_copy]
    deciding = [(arrival, source) for arrival, source in deciding if not arrival.note.private]
    thoughts = defaultdict(list)
    stored = Thought.objects.filter(note__in=[s.pk for _, s in deciding if s.pk])
    for thought in stored.order_by("gone", "position", "pk"):
        thoughts[thought.note_id].append(thought)
    tombstones = Tombstones([arrival for arrival, _ in deciding])
    for arrival, source in deciding:
        if source.forgotten:
            yield Revision(arrival, source, forgotten=len(arrival.note.passages))
        else:
            yield _compare(Revision(arrival, source), thoughts[source.pk], tombstones)


class Tombstones:
    def __init__(self, arrivals: Sequence[Arrival]) -> None:
        passages = [passage for arrival in arrivals for passage in arrival.note.passages]
        texts = {text for passage in passages for text in (passage.text, *passage.lead_ins)}
        found = Forgotten.objects.passages().filter(digest__in={digest_of(text) for text in texts})
        self.pairs = set(found.values_list("digest", "source"))
        self.digests = {digest for digest, _ in self.pairs}
        self.labels = BarredLabels()

    def cover(self, passage: Passage, source: Source) -> bool:
        """A list item would bring its forgotten lead-in back with it. A title may be a passage."""
        if self.labels.holds(passage.text, source.pk):
            return True
        texts = (passage.text, *passage.lead_ins) if self.pairs else ()
        return any(self._covers(text, source) for text in texts)

    def _covers(self, text: str, source: Source) -> bool:
        if len(text.split()) >= DISTINCTIVE_WORDS:
            return digest_of(text) in self.digests
        return source.pk is not None and (digest_of(text), source.pk) in self.pairs


def _compare(revision: Revision, thoughts: list[Thought], tombstones: Tombstones) -> Revision:
    """Words that a diary repeats pair up day by day, so a forgotten day takes no other's place."""
    arrival, source = revision.arrival, revision.source
    zone = ZoneInfo(source.zone) if source.zone else arrival.found.options.zone
    waiting: dict[tuple[Meaning, date | None], deque[Thought]] = defaultdict(deque)
    erased_days = {_day(thought.timestamp, zone) for thought in thoughts if thought.erased}
    for thought in thoughts:
        if not thought.erased:
            meaning = _meaning(thought.digest, thought.voice == Voice.QUOTED, thought.headings)
            waiting[meaning, _day(thought.timestamp, zone)].append(thought)
    unpaired = []
    for position, passage in enumerate(arrival.note.passages):
        meaning = _meaning(arrival.digests[position], passage.quoted, passage.heading_path)
        moment = passage.written_at
        zoneless = moment and moment.tzinfo is arrival.found.options.zone
        day = moment.date() if moment and zoneless else _day(moment, zone)
        if same := waiting[meaning, day]:
            revision.kept.append((same.popleft(), (position, passage)))
        else:
            unpaired.append((meaning, day, (position, passage)))
    left: dict[Meaning, deque[Thought]] = defaultdict(deque)
    for (meaning, _when), unclaimed in waiting.items():
        left[meaning] += unclaimed
    for meaning, day, placed in unpaired:
        barred = tombstones.cover(placed[1], source)
        if left[meaning] and not (barred and day in erased_days):
            revision.kept.append((left[meaning].popleft(), placed))
        elif barred:
            revision.forgotten += 1
        else:
            revision.added.append(placed)
    revision.gone = [thought for rest in left.values() for thought in rest if not thought.gone]
    if arrival.only_words is not None or _lacks_a_forgotten_one(revision, thoughts):
        _withhold_reworded(revision)
    return revision


def _lacks_a_forgotten_one(revision: Revision, thoughts: list[Thought]) -> bool:
    """Of a source that an earlier release read. An entry's title went with its last thought."""
    source, erased = revision.source, sum(thought.erased for thought in thoughts)
    if not erased or source.version >= version_in(revision.arrival.found.stamp):
        return False
    present = sum(not (thought.gone or thought.erased) for thought in thoughts)
    return not present or source.passages > present + revision.forgotten


def _withhold_reworded(revision: Revision) -> None:
    misread = words_in(revision.gone)
    added, revision.added = revision.added, []
    for placed in added:
        if may_be_forgotten(placed[1], revision.arrival, revision.source, misread):
            revision.withheld.append(placed[1])
        else:
            revision.added.append(placed)


def _day(moment: datetime | None, zone: tzinfo) -> date | None:
    return moment.astimezone(zone).date() if moment else None


def _meaning(digest: str, quoted: bool, headings: Sequence[str]) -> Meaning:
    """The same words after "Never:" and after "Always:" are two thoughts."""
    last = headings[-1] if headings else ""
    return digest, quoted, last if last.endswith(LEAD_IN_ENDINGS) else ""
