"""Reading entities and their links as columns, each of which PostgreSQL sends as one value."""

from typing import Any

import numpy as np
from django.db.models import Aggregate, BinaryField, F, Q, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from taxonomy.discovery.graph import Columns, Graph, Terms
from taxonomy.domain.facets import PROJECT, TECHNOLOGY, Relation, Status
from taxonomy.models import Link, Node
from taxonomy.models.nodes import DEFAULT_PROJECT

DTYPES = {"int8send": ">i8", "float8send": ">f8", "boolsend": "?", "timestamptz_send": ">i8"}
EPOCH = np.datetime64("2000-01-01", "us")
"""PostgreSQL counts its microseconds from here."""


class Column(Aggregate):
    """Every row's value, in the binary form that the function `send` gives."""

    template = "string_agg(%(send)s(%(expressions)s), '')"
    output_field = BinaryField()

    def read(self, packed: bytes) -> NDArray[Any]:
        send = self.extra["send"]
        values = np.frombuffer(packed, DTYPES[send])
        values = values.astype(values.dtype.newbyteorder("="))
        return EPOCH + values if send == "timestamptz_send" else values


ENTITIES = {
    "id": Column("id", send="int8send"),
    "confirmed": Column("confirmed", send="boolsend"),
    "noted_at": Column("noted_at", send="timestamptz_send"),
    "updated_at": Column("updated_at", send="timestamptz_send"),
}
LINKS = {
    "id": Column("id", send="int8send"),
    "source": Column("source", send="int8send"),
    "target": Column("target", send="int8send"),
    "confirmed": Column(Q(status=Status.CONFIRMED), send="boolsend"),
    "score": Column(Coalesce(F("score"), 0.0), send="float8send"),
}


def graph_of(entities: QuerySet[Node], links: QuerySet[Link]) -> Graph:
    """The graph leaves out the links of other nodes."""
    kinds = _columns_by("kind", entities, ENTITIES)
    none = _empty(ENTITIES)
    joined = {name: np.concatenate([k[name] for k in (none, *kinds.values())]) for name in none}
    joined["kind"] = np.repeat(list(kinds), [len(columns["id"]) for columns in kinds.values()])
    relations = dict.fromkeys(map(str, Relation), _empty(LINKS))
    return Graph(joined, relations | _columns_by("relation", links, LINKS), _terms())


def _columns_by(key: str, rows: QuerySet[Any], columns: dict[str, Column]) -> dict[str, Columns]:
    packed = {f"all_{name}": column for name, column in columns.items()}
    return {
        group[key]: {name: column.read(group[f"all_{name}"]) for name, column in columns.items()}
        for group in rows.values(key).annotate(**packed)
    }


def _empty(columns: dict[str, Column]) -> Columns:
    return {name: column.read(b"") for name, column in columns.items()}


def _terms() -> Terms:
    special = Node.objects.visible().filter(kind__in=(PROJECT, TECHNOLOGY))
    terms = list(special.values_list("pk", "kind", "starter"))
    return Terms(
        default_project=next(pk for pk, _kind, place in terms if place == DEFAULT_PROJECT),
        projects=[pk for pk, kind, _place in terms if kind == PROJECT],
        technologies=[pk for pk, kind, _place in terms if kind == TECHNOLOGY],
    )
