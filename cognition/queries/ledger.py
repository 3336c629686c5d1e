"""What each extractor has still to read."""

from typing import Protocol

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from cognition.models import Reading, Thought

MOST_ATTEMPTS = 3


class Reader(Protocol):
    """What the ledger knows of an extractor."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> str: ...


def unread(reader: Reader) -> QuerySet[Thought]:
    """A thought that keeps failing leaves the queue until the owner retries it."""
    settled = Reading.objects.filter(
        Q(failures=0) | Q(failures__gte=MOST_ATTEMPTS),
        thought=OuterRef("pk"),
        extractor=reader.name,
        version=reader.version,
    )
    return Thought.objects.believed().filter(~Exists(settled)).order_by("id")


def newest_unread(reader: Reader) -> QuerySet[Thought]:
    """Undated thoughts follow the dated, and those that have failed before come last."""
    failed = Reading.objects.filter(extractor=reader.name, version=reader.version, failures__gt=0)
    failures = Subquery(failed.filter(thought=OuterRef("pk")).values("failures"))
    newest = F("timestamp").desc(nulls_last=True)
    return unread(reader).order_by(failures.asc(nulls_first=True), newest, "-id")


def failed_readings() -> QuerySet[Reading]:
    failed = Reading.objects.filter(failures__gt=0, thought__gone=False, thought__erased=False)
    return failed.select_related("thought").order_by("-at")
