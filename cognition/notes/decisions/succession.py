"""Which records still hold. A record may name one that is imported before it, or long after."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from cognition.models import Record, Thought
from mindbase.actors import Actor
from mindbase.audit import acting
from taxonomy.domain.facets import DecisionStatus


def settle_records(*, actor: Actor) -> None:
    """Give each imported Decision the status and the successor that the records now say."""
    with acting(actor, "import") as act:
        stored = Record.objects.select_related("source", "decision").defer("source__text")
        records = list(stored.order_by("pk"))
        successors = _successors(records)
        act.change_each(
            (
                record.decision,
                {
                    "status": _status(record, succeeded=record in successors),
                    "successor_id": successors.get(record),
                },
            )
            for record in records
        )


def _status(record: Record, *, succeeded: bool) -> str:
    """What the owner has confirmed outlives its note, as an approved rule does."""
    if record.source.gone and not record.decision.confirmed:
        return DecisionStatus.WITHDRAWN
    return DecisionStatus.SUPERSEDED if succeeded else record.status


def _successors(records: Sequence[Record]) -> dict[Record, int]:
    """Either record may say it. One that was withdrawn, or has left its folder, replaces none."""
    shelf = Shelf(records)
    found: dict[Record, int] = {}
    for record in records:
        if record.status != DecisionStatus.WITHDRAWN and not record.source.gone:
            found |= dict.fromkeys(shelf.meant(record, record.predecessors), record.decision_id)
    for record in records:
        for successor in shelf.meant(record, record.successors):
            found[record] = successor.decision_id
    return found


class Shelf:
    """Numbers start again in each project, and may in each of its folders."""

    def __init__(self, records: Iterable[Record]) -> None:
        filed = Thought.objects.filter(note__in=Record.objects.values("source"))
        firsts = filed.order_by("note", "gone", "pk").distinct("note")
        self._projects = dict(firsts.values_list("note", "project"))
        self._named: dict[tuple[int | None, str], list[Record]] = defaultdict(list)
        for record in records:
            for name in record.names:
                self._named[self._projects.get(record.source_id), name].append(record)

    def meant(self, by: Record, names: Iterable[str]) -> Iterator[Record]:
        for name in names:
            others = [
                record
                for record in self._named[self._projects.get(by.source_id), name]
                if record != by
            ]
            others = [record for record in others if not record.source.gone] or others
            nearest = [record for record in others if _folder(record) == _folder(by)] or others
            if len(nearest) == 1:
                yield nearest[0]


def _folder(record: Record) -> PurePath:
    return PurePath(record.source.path, record.source.member).parent
