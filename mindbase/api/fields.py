"""Input fields that several endpoints take."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

from rest_framework import serializers

EARLIEST, LATEST = datetime(1000, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


class Moment(serializers.DateTimeField):
    """An ISO 8601 time, in a year that every time zone can show."""

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if not EARLIEST <= moment <= LATEST:
            self.fail("overflow")
        return moment


class LastMoment(Moment):
    """A plain date means the whole of that day."""

    def to_internal_value(self, value: Any) -> datetime:
        with suppress(TypeError, ValueError):
            value = datetime.combine(date.fromisoformat(value), time.max)
        return super().to_internal_value(value)
