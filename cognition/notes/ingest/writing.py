"""Writing one batch of revisions, inside an act."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from django.db.models import Model

from cognition.domain.thoughts import TAG_LIMIT, Voice, digest_of
from cognition.models import Forgotten, Record, Source, Thought
from cognition.notes.decisions.recording import record_decision
from cognition.notes.ingest.revising import Placed, Revision
from cognition.notes.labels import BarredLabels
from cognition.rules.derived import refresh_evidence
from cognition.rules.withdrawal import withdraw_quotes_of
from mindbase.audit import Act
from taxonomy.domain.names import NAME_LIMIT, words
from taxonomy.services.vocabulary import project_named

UNAUDITED = ("source", "headings", "position", "tags", "links")
SOURCE_FIELDS = [field.name for field in Source._meta.fields if not field.primary_key]


class Writer:
    def __init__(self, act: Act) -> None:
        self.act = act
        self.barred = BarredLabels()
        self.project_id = cache(self._project_id)

    def _project_id(self, name: str) -> int | None:
        name = name[:NAME_LIMIT]
        if not words(name) or self.barred.holds(name):
            return None
        return project_named(actor=self.act.actor, name=name).pk

    def write(self, revisions: Sequence[Revision]) -> None:
        upsert(
            Source,
            [_described(revision, self.barred) for revision in revisions],
            "id",
            SOURCE_FIELDS,
        )
        added = [(revision, placed) for revision in revisions for placed in revision.added]
        self.act.create_all([self._thought(revision, placed) for revision, placed in added])
        gone = [thought for revision in revisions for thought in revision.gone]
        back = [thought for revision in revisions for thought, _ in revision.kept if thought.gone]
        redated = self._update_kept(revisions)
        self.act.change_all(gone, gone=True)
        self.act.change_all(back, gone=False)
        refresh_evidence(actor=self.act.actor, thought_ids=[t.pk for t in gone + back + redated])
        misread = [t.pk for r in revisions if r.arrival.found.unedited for t in r.gone]
        withdraw_quotes_of(self.act, misread)
        Forgotten.objects.bulk_create(
            Forgotten(digest=digest_of(passage.text), source=revision.source)
            for revision in revisions
            for passage in revision.withheld
        )
        for revision in revisions:
            if (revision.added or revision.kept) and (record := revision.arrival.note.record):
                if self.barred.holds(record.title, revision.source.pk):
                    record = replace(record, title="")
                record_decision(actor=self.act.actor, source=revision.source, record=record)
        others = [r.source for r in revisions if not r.arrival.note.record]
        Record.objects.filter(source__in=others).update(status="", successors=[], predecessors=[])

    def _thought(self, revision: Revision, placed: Placed) -> Thought:
        passage = placed[1]
        return Thought(
            content=passage.text,
            digest=digest_of(passage.text),
            note=revision.source,
            voice=Voice.QUOTED if passage.quoted else Voice.OWNER,
            timestamp=passage.written_at,
            project_id=self.project_id(revision.arrival.project),
            created_at=self.act.at,
            **_whereabouts(revision, placed, self.barred),
        )

    def _update_kept(self, revisions: Sequence[Revision]) -> list[Thought]:
        """Follow the note's name, order, tags, date and project. Gives those with a new date."""
        shifted, redated = [], []
        for revision in revisions:
            if thoughts := [thought for thought, _ in revision.kept]:
                self.act.change_all(thoughts, project_id=self.project_id(revision.arrival.project))
            for thought, placed in revision.kept:
                if _assign(thought, _whereabouts(revision, placed, self.barred)):
                    shifted.append(thought)
                if self.act.change(thought, timestamp=placed[1].written_at):
                    redated.append(thought)
        upsert(Thought, shifted, "id", UNAUDITED)
        return redated


def _whereabouts(revision: Revision, placed: Placed, barred: BarredLabels) -> dict[str, Any]:
    position, passage = placed
    return {
        "source": barred.path(str(revision.arrival.relative_path)),
        "headings": barred.others(passage.heading_path, revision.source.pk),
        "position": position,
        "tags": barred.others(tag[:TAG_LIMIT] for tag in passage.tags),
        "links": barred.others(passage.links),
    }


def _described(revision: Revision, barred: BarredLabels) -> Source:
    arrival, source, note = revision.arrival, revision.source, revision.arrival.note
    placed = sorted([*revision.added, *(placed for _, placed in revision.kept)])
    values = arrival.identity | {"gone": False}
    source.text = "\n\n".join(passage.text for _, passage in placed)
    if not source.forgotten:
        values |= {
            "path": barred.path(arrival.found.path),
            "member": barred.path(note.member),
            "format": note.format,
            "title": note.title if placed and not barred.holds(note.title, source.pk) else "",
        }
    _assign(source, values)
    return source


def _assign(row: Model, values: dict[str, Any]) -> bool:
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    for name, value in changed.items():
        setattr(row, name, value)
    return bool(changed)


def upsert(model: type[Model], rows: Sequence[Any], key: str, fields: Iterable[str]) -> None:
    # Many times faster than bulk_update, which writes a CASE for each row and field.
    model._default_manager.bulk_create(
        rows,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=[key],
        update_fields=list(fields),
    )
