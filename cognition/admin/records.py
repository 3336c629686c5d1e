"""Rows that are only read, with their stored names in the lab's words."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from cognition.admin.names import FIELDS
from cognition.lab import labels
from mindbase.admin import ReadOnlyAdmin


def _worded(field: str, words: Callable[[Any], str]) -> Callable[[Model], str]:
    def column(row: Model) -> str:
        return words(row)

    column.__name__ = f"{field}_in_words"
    return admin.display(column, description=FIELDS[field], ordering=field)


WORDED = {
    field: _worded(field, words)
    for field, words in {
        "actor": lambda row: labels.actor_label(row.actor),
        "error": lambda row: labels.cause_in_words(row.error),
        "extractor": lambda row: labels.extractor_label(row.extractor),
        "mode": lambda row: labels.mode_label(row.mode),
        "reporter": lambda row: labels.actor_label(row.reporter),
        "verb": labels.verb_label,
    }.items()
}


def _in_words(fields: Iterable[Any]) -> list[Any]:
    return [WORDED.get(field, field) for field in fields]


class RecordAdmin(ReadOnlyAdmin):
    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return _in_words(super().get_fields(request, obj))

    def get_list_display(self, request: HttpRequest) -> Any:
        return _in_words(super().get_list_display(request))
