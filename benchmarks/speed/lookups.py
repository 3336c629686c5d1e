"""Searching and consulting a full mind, warm and from a cold start."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import numpy as np
from django.db.models import QuerySet

from benchmarks.speed import corpus
from benchmarks.speed.earlier import EARLIER, Earlier
from benchmarks.speed.minds import command
from benchmarks.speed.race import OURS, ROUNDS, Contender, Outcome, Peers, batches, here, race
from benchmarks.speed.report import Row, faster, within
from benchmarks.speed.seeding import OWNER
from cognition.consult.asking import consult
from cognition.domain.modes import EVERYTHING
from cognition.domain.rules import Review
from cognition.models import Heuristic, Thought
from cognition.recall.stances import rule_judge
from cognition.search.index import RULES, THOUGHTS, Index, encoder
from cognition.search.listing import find_rules
from semantics.catalogue import SEARCH_ENCODER
from semantics.judge import Pair
from semantics.weights import Floats

TOP = 10
QUERIES, CONSULTS, COLD_STARTS = 20 * ROUNDS, 5 * ROUNDS, 3
PEER, MODULE = "chromadb", "with_chromadb"

Stored = tuple[int, str, bool, Floats]
"""Id, text, whether it is approved, and search vector."""


def measure(peers: Peers, folder: Path, earlier: Earlier | None) -> Iterator[Row]:
    texts = corpus.situations(1 + QUERIES)
    approved = Heuristic.objects.filter(review=Review.APPROVED)
    rules = _stored(RULES, {rule.pk: str(rule) for rule in Heuristic.objects.all()}, approved)
    notes = _stored(THOUGHTS, dict(Thought.objects.values_list("pk", "content")), approved.none())
    with peers.started(MODULE, folder, SEARCH_ENCODER) as peer:
        peer("load_rules")(batches(rules, 5000))
        peer("load_notes")(batches(notes, 5000))
        yield _from_a_vector(peer("nearest"), rules, texts)
        outcomes = race({OURS: here(_search), PEER: peer("search")}, texts)
        yield faster("search from text", _medians(outcomes), target=3)
        yield from _consults(peer("consult"), earlier, len(rules), texts[: 1 + CONSULTS])
    yield from _from_cold(peers, folder, texts[: 1 + COLD_STARTS])


def _stored(index: Index, texts: Mapping[int, str], approved: QuerySet[Any]) -> list[Stored]:
    vectors, kept = index.vectors_of(texts), set(approved.values_list("pk", flat=True))
    return [(pk, text, pk in kept, vectors[pk][0]) for pk, text in texts.items()]


def _from_a_vector(peer: Contender, rules: list[Stored], texts: list[str]) -> Row:
    queries = list(encoder().encode(texts))
    outcomes = race({OURS: here(_nearest), PEER: peer}, queries)
    ids, vectors = map(np.array, zip(*((pk, v) for pk, _, kept, v in rules if kept), strict=True))
    exact = [ids[np.argsort(vectors @ query)[-TOP:]] for query in queries[1:]]
    recalls = {
        name: np.mean([np.isin(true, found) for true, found in zip(exact, o.results, strict=True)])
        for name, o in outcomes.items()
    }
    also = "recall " + ", ".join(f"{name} {recall:.3f}" for name, recall in recalls.items())
    work = f"filtered top {TOP} of {len(rules):,} rules, from a vector"
    return faster(work, _medians(outcomes), target=None, also=also)


def _consults(
    peer: Contender, earlier: Earlier | None, rules: int, texts: list[str]
) -> Iterator[Row]:
    read = {text: _pairs_read(text) for text in texts}
    contenders: dict[str, Contender] = {
        OURS: here(_consult),
        PEER: lambda some: peer([(text, read[text]) for text in some]),
    }
    with ExitStack() as stack:
        if earlier:
            contenders[EARLIER] = stack.enter_context(earlier.started(rules))("consult")
        seconds = _medians(race(contenders, texts))
    if earlier:
        yield within("warm consult", seconds[OURS], EARLIER, seconds.pop(EARLIER), most=2)
    also = f"the judge reads {median(map(len, read.values())):g} pairs"
    yield faster("warm consult", seconds, target=3, also=also)


def _pairs_read(text: str) -> Sequence[Pair]:
    with patch.object(rule_judge, "logits", wraps=rule_judge.logits) as asked:
        _consult(text)
    return list({pair: None for call in asked.call_args_list for pair in call.args[0]})


def _consult(text: str) -> None:
    """The judge must not remember the verdicts of an earlier call."""
    with patch.object(rule_judge, "_remembered", OrderedDict()):
        consult(actor=OWNER, situation=text)


def _from_cold(peers: Peers, folder: Path, texts: list[str]) -> Iterator[Row]:
    options = ("--review", "approved", "--limit", str(TOP))
    contenders = {
        "rules": here(lambda text: command("rules", text, *options)),
        "consult": here(lambda text: command("consult", text)),
        PEER: here(partial(peers.search_once, MODULE, folder, SEARCH_ENCODER)),
    }
    seconds = _medians(race(contenders, texts))
    for name, target in (("rules", None), ("consult", 4)):
        compared = {OURS: seconds[name], PEER: seconds[PEER]}
        yield faster(f"cold `mind {name}` to its answer", compared, target=target)


def _nearest(vector: Floats) -> list[int]:
    return list(RULES.nearest(Heuristic.objects.filter(review=Review.APPROVED), vector, TOP))


def _search(text: str) -> list[Any]:
    return list(find_rules(EVERYTHING, q=text, review=Review.APPROVED)[:TOP])


def _medians(outcomes: dict[str, Outcome]) -> dict[str, list[float]]:
    return {name: outcome.medians for name, outcome in outcomes.items()}
