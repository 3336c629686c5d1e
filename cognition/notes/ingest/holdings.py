"""Which file holds which source. A source that no file holds is gone."""

from collections.abc import Sequence

from cognition.models import ImportedFile
from cognition.notes.ingest.arrivals import Arrival, ReadFile
from cognition.notes.ingest.writing import upsert

Holding = ImportedFile.sources.through


def hold(arrivals: Sequence[Arrival]) -> None:
    """Note which file holds which source, so that none looks gone if the import stops here."""
    held = {(a.found.place, a.source.pk) for a in arrivals if a.source and a.source.pk}
    rows = _file_ids({place for place, _ in held})
    holdings = [Holding(importedfile_id=rows[place], source_id=pk) for place, pk in sorted(held)]
    Holding.objects.bulk_create(holdings, batch_size=1000, ignore_conflicts=True)


def _file_ids(places: set[str]) -> dict[str, int]:
    rows = [ImportedFile(place=place) for place in sorted(places)]
    upsert(ImportedFile, rows, "place", ["stamp"])
    return {row.place: row.pk for row in rows}


def close(files: Sequence[ReadFile]) -> None:
    """Mark files as all in, and let go of the sources that they no longer hold."""
    rows = {
        file: ImportedFile(
            place=file.found.place,
            folder_id=file.found.folder_id,
            stamp=file.found.stamp,
            options="" if file.unread else file.found.options_digest,
        )
        for file in files
    }
    upsert(ImportedFile, list(rows.values()), "place", ["folder", "stamp", "options"])
    Holding.objects.filter(pk__in=released(files)).delete()


def released(files: Sequence[ReadFile]) -> list[int]:
    """The holdings that these files no longer bear out."""
    by_place = {file.found.place: file for file in files}
    held = {(a.found.place, a.source.pk) for file in files for a in file.arrivals if a.source}
    before = Holding.objects.filter(importedfile__place__in=by_place)
    rows = before.values_list("pk", "importedfile__place", "source", "source__member")
    return [
        pk
        for pk, place, source, member in rows
        if (place, source) not in held and not by_place[place].may_still_hold(member)
    ]
