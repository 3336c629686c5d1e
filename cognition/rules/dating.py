"""The day from which a wording was there to be followed."""

from datetime import date, datetime

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from cognition.domain.episodes import frame_of
from cognition.models import Evidence, Heuristic


def worded_on(rules: QuerySet[Heuristic]) -> dict[int, date]:
    """By id, for every version of these rules, the last day that can have shaped its words.

    That is the day of the note that gave them, not of an older one that merged in as a repeat.
    An undated note counts from its import, and what the owner typed from when they typed it.
    """
    lineages = rules.values("lineage")
    gave = Evidence.objects.on_record().filter(lineage__in=lineages, merge_score=None)
    written = Max(Coalesce("thought__timestamp", "thought__created_at"))
    noted = dict(gave.values_list("lineage").annotate(at=written))
    versions = Heuristic.objects.filter(lineage__in=lineages).in_bulk()
    times: dict[int, datetime] = {}
    for pk, version in sorted(versions.items()):
        if version.parent_id is None:
            times[pk] = noted.get(version.lineage_id, version.created_at)
        elif _says_the_same(versions[version.parent_id], version):
            times[pk] = times[version.parent_id]
        else:
            times[pk] = version.created_at
    return {pk: timezone.localdate(at) for pk, at in times.items()}


def _says_the_same(parent: Heuristic, version: Heuristic) -> bool:
    """To word a framed lesson is only to say what its episode taught."""
    return parent.fingerprint == version.fingerprint or bool(frame_of(parent.action))
