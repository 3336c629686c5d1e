"""Every place that holds some words. The tables are not listed, so that a new one is not missed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.contrib.postgres.fields import ArrayField
from django.db.models import Field, JSONField, Model, TextField
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext_lazy as _

from cognition.domain.phrases import Phrases
from cognition.models import Heuristic, Outcome, Source, Thought
from cognition.notes.exclusions import HASHED
from taxonomy.labels import kind_label
from taxonomy.models import Node

SHOWN = 160
APPS = ("cognition", "taxonomy")
ELSEWHERE = {"admin.LogEntry": ("object_repr", "change_message"), "mindsite.Token": ("name",)}
ROWS = {Heuristic: _("rule"), Outcome: _("outcome"), Source: _("source"), Thought: _("thought")}
FIELDS = {
    **dict.fromkeys(("path", "member", "source"), _("file name")),
    "description": _("description"),
    "links": _("links"),
    "name": _("name"),
    "note": _("note"),
    "rationale": _("reason"),
    "tags": _("tags"),
    "title": _("title"),
    "topic": _("topic"),
}


@dataclass(frozen=True)
class Mention:
    row: Any
    field: str
    texts: list[str]
    """The value, or those of its items that hold the words."""

    def __str__(self) -> str:
        text = Truncator("; ".join(self.texts)).chars(SHOWN)
        row = self.row
        kind = kind_label(row.kind) if isinstance(row, Node) else row._meta.verbose_name
        what = capfirst(ROWS.get(type(row), kind))
        return f"{what} {row.pk}, {FIELDS.get(self.field, self.field)}: {text}"

    def is_in(self, model: type[Model], *fields: str) -> bool:
        return isinstance(self.row, model) and (not fields or self.field in fields)


@dataclass(frozen=True)
class Mentions:
    found: list[Mention] = field(default_factory=list)
    longer_words: set[str] = field(default_factory=set)

    def rows(self, model: type[Model], *fields: str) -> set[Any]:
        return {mention.row for mention in self.found if mention.is_in(model, *fields)}


def mentions_of(phrases: Phrases) -> Mentions:
    mentions = Mentions()
    for model, names in _free_text() if phrases else ():
        hits = []
        for pk, *values in model._base_manager.order_by("pk").values_list("pk", *names).iterator():
            if not phrases.may_be_in(_texts(values)):
                continue
            for name, value in zip(names, values, strict=True):
                texts = list(_texts(value))
                mentions.longer_words.update(*map(phrases.longer_words, texts))
                if holding := list(filter(phrases.occur_in, texts)):
                    hits.append((pk, name, holding))
        rows = model._base_manager.in_bulk({pk for pk, _, _ in hits})
        mentions.found.extend(
            Mention(rows[pk], name, texts) for pk, name, texts in hits if pk in rows
        )
    return mentions


def _free_text() -> Iterator[tuple[type[Model], tuple[str, ...]]]:
    for app in APPS:
        for model in apps.get_app_config(app).get_models():
            names = tuple(f.name for f in model._meta.concrete_fields if _is_free_text(f))
            if names and not model._meta.proxy:
                yield model, names
    yield from ((apps.get_model(label), names) for label, names in ELSEWHERE.items())


def _is_free_text(column: "Field[Any, Any]") -> bool:
    """A CharField holds the program's own words: states, hashes and the names of models."""
    inner = column.base_field if isinstance(column, ArrayField) else column
    return isinstance(inner, TextField | JSONField)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key != HASHED]
    if isinstance(value, list):
        yield from (text for item in value for text in _texts(item))
    elif isinstance(value, str):
        yield value
