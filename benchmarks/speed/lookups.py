"""Finding approved rules in a full mind: from a vector, from text, and from a cold start."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.speed import corpus
from benchmarks.speed.minds import command
from benchmarks.speed.race import OURS, Contender, Outcome, Peers, batches, here, race
from benchmarks.speed.report import Row, faster
from cognition.domain.modes import EVERYTHING
from cognition.domain.rules import Review
from cognition.models import Heuristic, RuleVector
from cognition.recall.neighbours import SEARCHES_BEFORE_COPYING, nearest_rule_vectors
from cognition.search.listing import find_rules
from semantics.weights import Floats

TOP = 10
QUERIES = 100
COLD_STARTS = 3
PEERS = {"chromadb": "with_chromadb", "mem0": "with_mem0"}

Rule = tuple[int, str, bool, Floats]
"""Id, text, whether it is approved, and the vector of the whole."""


def measure(peers: Peers, folder: Path) -> Iterator[Row]:
    rules, texts = _rules(), corpus.situations(1 + QUERIES)
    with (
        peers.started(PEERS["chromadb"], folder) as chromadb,
        peers.started(PEERS["mem0"], folder) as mem0,
    ):
        running = {"chromadb": chromadb, "mem0": mem0}
        for peer in running.values():
            peer("load")(batches(rules, 5000))
        yield _from_a_vector(
            {name: peer("nearest") for name, peer in running.items()}, rules, texts
        )
        searching = {name: peer("search") for name, peer in running.items()}
        outcomes = race({OURS: here(_search), **searching}, texts)
        yield faster("search from text", _medians(outcomes), target=2)
    yield from _from_cold(peers, folder, texts[: 1 + COLD_STARTS])


def _rules() -> list[Rule]:
    stored = list(Heuristic.objects.order_by("pk"))
    vectors = corpus.rule_vectors([rule.wording for rule in stored])[:, RuleVector.Part.WHOLE]
    return [
        (rule.pk, str(rule), rule.review == Review.APPROVED, vector)
        for rule, vector in zip(stored, vectors, strict=True)
    ]


def _from_a_vector(peers: dict[str, Contender], rules: list[Rule], texts: list[str]) -> Row:
    queries = list(corpus.text_vectors(texts))
    here(_nearest)(queries[:1] * SEARCHES_BEFORE_COPYING)
    outcomes = race({OURS: here(_nearest), **peers}, queries)
    ids, vectors = map(np.array, zip(*((pk, v) for pk, _, kept, v in rules if kept), strict=True))
    exact = [ids[np.argsort(vectors @ query)[-TOP:]] for query in queries[1:]]
    recalls = {
        name: np.mean([np.isin(true, found) for true, found in zip(exact, o.results, strict=True)])
        for name, o in outcomes.items()
    }
    also = "recall " + ", ".join(f"{name} {recall:.3f}" for name, recall in recalls.items())
    work = f"filtered top {TOP} of {len(rules):,} rules, from a vector"
    return faster(work, _medians(outcomes), target=3, also=also, holds=bool(recalls[OURS] >= 0.99))


def _from_cold(peers: Peers, folder: Path, texts: list[str]) -> Iterator[Row]:
    options = ("--review", "approved", "--limit", str(TOP))
    scripts = {name: here(partial(peers.search_once, PEERS[name], folder)) for name in PEERS}
    commands = {
        "rules": here(lambda text: command("rules", text, *options)),
        "consult": here(lambda text: command("consult", text)),
    }
    seconds = _medians(race(commands | scripts, texts))
    for name in commands:
        compared = {OURS: seconds[name]} | {peer: seconds[peer] for peer in PEERS}
        yield faster(f"cold `mind {name}` to its answer", compared, target=3)


def _nearest(vector: Floats) -> list[int]:
    approved = RuleVector.objects.filter(heuristic__review=Review.APPROVED)
    return [pk for pk, _ in nearest_rule_vectors(approved, vector, TOP, [RuleVector.Part.WHOLE])]


def _search(text: str) -> list[Any]:
    return list(find_rules(EVERYTHING, q=text, review=Review.APPROVED)[:TOP])


def _medians(outcomes: dict[str, Outcome]) -> dict[str, float]:
    return {name: outcome.median for name, outcome in outcomes.items()}
