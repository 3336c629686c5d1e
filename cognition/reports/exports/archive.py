"""The whole mind as JSON. It holds no time of export, so the same mind gives the same bytes."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

from django.db.models import Model

from cognition.models import (
    Contradiction,
    Episode,
    Evidence,
    Heuristic,
    Mode,
    ModelCall,
    NotRelevant,
    Outcome,
    Reaffirmation,
    Source,
    Thought,
)
from mindbase.models import Event
from taxonomy.models import Kind, Link, Node, Verdict

VERSION = 1

SECTIONS: dict[str, type[Model]] = {
    "sources": Source,
    "thoughts": Thought,
    "episodes": Episode,
    "heuristics": Heuristic,
    "evidence": Evidence,
    "outcomes": Outcome,
    "reaffirmations": Reaffirmation,
    "not_relevant": NotRelevant,
    "contradictions": Contradiction,
    "modes": Mode,
    "kinds": Kind,
    "nodes": Node,
    "links": Link,
    "verdicts": Verdict,
    "model_calls": ModelCall,
    "model_call_thoughts": ModelCall.thoughts.through,
    "events": Event,
}
BOOKKEEPING: dict[type[Model], tuple[str, ...]] = {
    Source: ("digest", "slot", "name", "key", "snapshot", "passages", "zone", "version"),
    Thought: ("digest",),
    Heuristic: ("fingerprint", "recalled"),
    Node: ("key", "classified_at"),
}
"""Fields that mean something only to the program."""


def fields_of(model: type[Model]) -> list[str]:
    names = (field.attname for field in model._meta.concrete_fields)
    return [name for name in names if name not in BOOKKEEPING.get(model, ())]


def lines() -> Iterator[str]:
    """One row a line, so that memory stays flat and two exports can be compared with diff."""
    yield f'{{"format": "synthetic-mind", "version": {VERSION}'
    for name, model in SECTIONS.items():
        yield f',\n"{name}": ['
        rows = model._default_manager.order_by("pk").values(*fields_of(model))
        for number, row in enumerate(rows.iterator()):
            yield (
                ("," if number else "") + "\n" + json.dumps(row, ensure_ascii=False, default=_plain)
            )
        yield "\n]"
    yield "}\n"


def _plain(value: object) -> str:
    return value.astimezone(UTC).isoformat() if isinstance(value, datetime) else str(value)
