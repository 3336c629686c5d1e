"""Which extractor has read which thought, and what each has still to read."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cognition.domain.ports import Versioned
from cognition.models import Reading, Thought
from cognition.rules.runs import Progress
from semantics.errors import ModelUnavailable

MOST_ATTEMPTS = 3

logger = logging.getLogger(__name__)


def unread(extractor: Versioned) -> QuerySet[Thought]:
    """A thought that keeps failing leaves the queue until the owner retries it."""
    settled = Reading.objects.filter(
        Q(failures=0) | Q(failures__gte=MOST_ATTEMPTS),
        thought=OuterRef("pk"),
        extractor=extractor.name,
        version=extractor.version,
    )
    return Thought.objects.believed().filter(~Exists(settled)).order_by("id")


def failed_readings() -> QuerySet[Reading]:
    failed = Reading.objects.filter(failures__gt=0, thought__gone=False, thought__erased=False)
    return failed.select_related("thought").order_by("-at")


class NoLongerBelieved(Exception):
    """The thought left while it was being read. It stays unread, in case it comes back."""


@contextmanager
def isolating(extractor: Versioned, thought: Thought, progress: Progress) -> Iterator[None]:
    """Keep one thought's failure from blocking the rest. An outage is no thought's fault."""
    try:
        yield
    except NoLongerBelieved:
        return
    except (ModelUnavailable, OperationalError, InterfaceError, OSError):
        raise
    except Exception as error:
        logger.info("Reading thought %s failed", thought.pk, exc_info=True)
        record_failure(extractor, thought, f"{type(error).__name__}: {error}")
        message = _("Thought %(id)d could not be read (%(error)s).")
        progress.fail(message % {"id": thought.pk, "error": type(error).__name__})


def record_read(extractor: Versioned, thoughts: Iterable[Thought]) -> None:
    _record(
        Reading(thought=t, extractor=extractor.name, version=extractor.version) for t in thoughts
    )


def record_failure(extractor: Versioned, thought: Thought, cause: str) -> None:
    earlier = thought.readings.filter(extractor=extractor.name, version=extractor.version).first()
    failure = Reading(
        thought=thought,
        extractor=extractor.name,
        version=extractor.version,
        failures=earlier.failures + 1 if earlier else 1,
        error=cause,
        at=timezone.now(),
    )
    _record([failure])


def retry_failed() -> int:
    """Put the thoughts that failed back in the queue."""
    return failed_readings().delete()[0]


def _record(readings: Iterable[Reading]) -> None:
    Reading.objects.bulk_create(
        readings,
        update_conflicts=True,
        unique_fields=["thought", "extractor"],
        update_fields=["version", "failures", "error", "at"],
    )
