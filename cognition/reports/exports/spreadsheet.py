"""Rules or thoughts as CSV that a spreadsheet shows as text and never runs."""

import csv
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from io import StringIO
from itertools import chain

from django.utils import timezone

from cognition.models import Heuristic, Thought
from cognition.rules.lookup import detailed, quotes_of
from taxonomy.domain.facets import Relation
from taxonomy.domain.sight import Sight
from taxonomy.queries.facets import links_of

# Where semicolons or tabs separate cells, a spreadsheet starts a new one inside our text.
FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*[=+\-@＝＋－＠])|^(?=[\t\r])")
BYTE_ORDER_MARK = "\ufeff"
"""Without it Excel reads the accents as Windows-1252."""

RULE_FIELDS = (
    "id", "condition", "action", "rationale", "type", "topic", "confidence", "utility",
    "review", "active", "retired_as", "held", "version", "parent_id", "created_at",
)  # fmt: skip
THOUGHT_FIELDS = (
    "id", "content", "timestamp", "project", "tags", "voice", "source", "headings", "position",
    "gone",
)  # fmt: skip

Rows = Iterator[Sequence[object]]


def _rules() -> Rows:
    yield (*RULE_FIELDS, "evidence", *(relation.lower() for relation in Relation), "shared")
    for rule in detailed(Heuristic.objects.filter(erased=False).order_by("pk")).iterator(500):
        links = links_of(rule.lineage, sight=Sight.CONFIRMED)
        yield (
            *(getattr(rule, name) for name in RULE_FIELDS),
            [evidence.quote for evidence in quotes_of(rule)],
            *([link.target.name for link in links.get(relation, ())] for relation in Relation),
            rule.shared,
        )


def _thoughts() -> Rows:
    thoughts = Thought.objects.filter(erased=False).select_related("project").order_by("pk")
    rows = ([getattr(thought, name) for name in THOUGHT_FIELDS] for thought in thoughts.iterator())
    return chain([THOUGHT_FIELDS], rows)


TABLES = {"rules": _rules, "thoughts": _thoughts}


def lines(table: str) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    for row in TABLES[table]():
        line = StringIO()
        csv.writer(line).writerow(map(cell, row))
        yield line.getvalue()


def cell(value: object) -> str:
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(timespec="seconds")
    if isinstance(value, list):
        value = " | ".join(value)
    return "" if value is None else FORMULA.sub("'", str(value))
