"""Rows of other tables that point at a term, such as a project's thoughts."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.apps import apps
from django.db.models import QuerySet

from mindbase.models import Audited
from taxonomy.models import Link, Node, Verdict


@dataclass(frozen=True)
class Reference:
    rows: QuerySet[Audited]
    attribute: str

    @property
    def label(self) -> str:
        return str(self.rows.model._meta.verbose_name_plural)


def references_to(term: Node) -> Iterator[Reference]:
    """Found from the models, because the taxonomy does not know the apps above it."""
    for model in apps.get_models():
        if issubclass(model, Audited) and not issubclass(model, Node | Link):
            for field in model._meta.local_fields:
                if field.related_model is Node:
                    yield Reference(model._base_manager.filter(**{field.name: term}), field.attname)


def dependants_of(term: Node) -> dict[str, int]:
    """How many rows of each kind would be left without their meaning if the term went."""
    counts: dict[str, int] = {}
    for reference in references_to(term):
        if reference.rows.model is not Verdict and (count := reference.rows.count()):
            counts[reference.label] = counts.get(reference.label, 0) + count
    return counts
