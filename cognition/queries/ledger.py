"""What each extractor has still to read."""

from typing import Protocol

from django.db.models import Exists, OuterRef, Q, QuerySet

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


def failed_readings() -> QuerySet[Reading]:
    failed = Reading.objects.filter(failures__gt=0, thought__gone=False, thought__erased=False)
    return failed.select_related("thought").order_by("-at")
