"""Writing down which extractor has read which thought."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from cognition.models import Reading, Thought
from cognition.queries.ledger import Reader, failed_readings
from cognition.services.runs import Progress
from semantics.errors import ModelUnavailable

logger = logging.getLogger(__name__)


class NoLongerBelieved(Exception):
    """The thought left while it was being read. It stays unread, in case it comes back."""


@contextmanager
def isolating(reader: Reader, thought: Thought, progress: Progress) -> Iterator[None]:
    """Keep one thought's failure from blocking the rest. An outage is no thought's fault."""
    try:
        yield
    except NoLongerBelieved:
        return
    except (ModelUnavailable, OperationalError, InterfaceError, OSError):
        raise
    except Exception as error:
        logger.info("Reading thought %s failed", thought.pk, exc_info=True)
        record_failure(reader, thought, f"{type(error).__name__}: {error}")
        progress.fail(f"Thought {thought.pk} could not be read ({type(error).__name__}).")


def record_read(reader: Reader, thoughts: Iterable[Thought]) -> None:
    _record(Reading(thought=t, extractor=reader.name, version=reader.version) for t in thoughts)


def record_failure(reader: Reader, thought: Thought, cause: str) -> None:
    earlier = thought.readings.filter(extractor=reader.name, version=reader.version).first()
    failure = Reading(
        thought=thought,
        extractor=reader.name,
        version=reader.version,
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
