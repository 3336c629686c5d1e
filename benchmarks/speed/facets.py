"""Facet queries over 1,000 and 100,000 entities: `python -m benchmarks.speed.facets`."""

import random
import statistics
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.quality import Table
from benchmarks.quality.scratch import scratch_mind
from benchmarks.quality.tables import Cell
from mindsite.cluster.throwaway import throwaway_home

SIZES = (1_000, 100_000)
REPEATS = 5
TERMS = {"concept": 500, "project": 50, "technology": 100}
KINDS = {"heuristic": 50, "problem": 30, "decision": 15, "vulnerability": 5}
EXAMPLE = "kind=problem&concept=concept+1&domain=cybersecurity&solved_by_kind=decision"
CALLS = {
    "problems of a Concept, in a Domain, solved by a Decision": f"/entities?{EXAMPLE}",
    "the commonest Concept": "/entities?concept=concept+0",
    "a project and a year": "/entities?project=project+0&since=2024-01-01&until=2024-12-31",
    "no domain": "/entities?missing=IN_DOMAIN",
    "no filter": "/entities",
    "counts, four filters": f"/facets?{EXAMPLE}",
    "counts, the commonest Concept": "/facets?concept=concept+0",
    "counts, no filter": "/facets",
    "discoveries": "/discoveries",
}


def main() -> None:
    with throwaway_home() as cluster:
        if cluster:
            cluster.start()
        measured = [_measure(size) for size in SIZES]
    columns = [f"{unit} at {size:,}" for size in SIZES for unit in ("queries", "ms")]
    rows: list[list[Cell]] = [[name, *(n for m in measured for n in m[name])] for name in CALLS]
    note = f"The median of {REPEATS} whole requests, each for a page of 50."
    print(Table("Facet queries", ("request", *columns), rows, note).markdown())


def _measure(size: int) -> dict[str, tuple[int, int]]:
    with scratch_mind():
        from django.contrib.auth.models import User
        from rest_framework.test import APIClient

        populate(size)
        client = APIClient(SERVER_NAME="localhost")
        client.force_authenticate(User.objects.create(username="owner", is_superuser=True))
        return {name: _time(client, url) for name, url in CALLS.items()}


def _time(client: Any, url: str) -> tuple[int, int]:
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(url)
        seconds.append(time.perf_counter() - start)
    if response.status_code != 200 or not response.json()["count"]:
        raise RuntimeError(f"{url} found nothing, so its time says nothing.")
    return len(queries), round(1000 * statistics.median(seconds))


def populate(size: int) -> None:
    """Entities with about three links each, on terms whose use follows Zipf's law."""
    from taxonomy.domain.names import key_of
    from taxonomy.models import Link, Node

    chance = random.Random(0)
    pools = {
        kind: Node.objects.bulk_create(
            Node(kind=kind, name=f"{kind} {n}", key=key_of(f"{kind} {n}")) for n in range(count)
        )
        for kind, count in TERMS.items()
    }
    pools["domain"] = list(Node.objects.visible().filter(kind="domain").order_by("pk"))
    start = datetime(2021, 1, 1, tzinfo=UTC)
    entities = Node.objects.bulk_create(
        (
            Node(kind=kind, name=f"Entity {n}", noted_at=start + timedelta(chance.uniform(0, 1800)))
            for n, kind in enumerate(chance.choices(list(KINDS), list(KINDS.values()), k=size))
        ),
        batch_size=5000,
    )
    problems = [node for node in entities if node.kind == "problem"]
    pools["decision"] = [node for node in entities if node.kind == "decision"]
    facets = (
        ("BELONGS_TO", "project", entities, 1.0),
        ("INSTANCE_OF", "concept", entities, 1.0),
        ("IN_DOMAIN", "domain", entities, 0.9),
        ("COMPOSED_OF", "technology", entities, 0.3),
        ("SOLVED_BY", "decision", problems, 0.5),
    )
    for relation, kind, candidates, portion in facets:
        sources = [node for node in candidates if chance.random() < portion]
        weights = [1 / rank for rank in range(1, len(pools[kind]) + 1)]
        targets = chance.choices(pools[kind], weights, k=len(sources))
        ends = zip(sources, targets, strict=True)
        links = (Link(source_id=a.pk, relation=relation, target_id=b.pk) for a, b in ends)
        Link.objects.bulk_create(links, batch_size=5000)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
