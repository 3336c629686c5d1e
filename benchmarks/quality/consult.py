"""Consult: does the right rule come first, and is there silence when none applies?"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.approved import approve
from benchmarks.quality.cases import Case, by_language, load
from benchmarks.quality.metrics import count, share
from benchmarks.quality.retrieval import baselines, questions_of
from benchmarks.quality.scratch import scratch_mind
from cognition.consult.asking import consult
from cognition.consult.matching import Matcher
from cognition.consult.view import View
from cognition.domain.consult import MOST_RULES
from cognition.domain.modes import EVERYTHING
from cognition.domain.rules import Wording
from cognition.domain.search import rule_text
from cognition.search.indexing import index_waiting
from mindbase.actors import COMMAND_LINE
from semantics.encoder import get_encoder

PEER = "sentence-transformers/all-MiniLM-L6-v2"
SAMPLE = 100
DEPTHS = (1, 3, 5)

Encode = Callable[[list[str]], NDArray[np.float32]]


def run(options: Options) -> list[Table]:
    return [_typed_in(options), _held_out(), *([_public(options.data)] if options.data else [])]


def _typed_in(options: Options) -> Table:
    firsts: dict[str, list[bool]] = defaultdict(list)
    silences: dict[str, list[bool]] = defaultdict(list)
    for life in yardstick.lives(options):
        names, asked = list(life.lessons), questions_of(life)
        wordings = [Wording(each.condition, each.action) for each in life.lessons.values()]
        texts, queries = list(map(rule_text, wordings)), [*asked, *life.unanswered]
        with scratch_mind():
            made = [rule.pk for rule in approve(wordings)]
            answers = [consult(actor=COMMAND_LINE, situation=text).applicable for text in queries]
        given = {"consult": [[made.index(one.match.rule.pk) for one in each] for each in answers]}
        for method, rankings in (given | baselines(queries, texts)).items():
            for query, ranking in zip(queries, rankings, strict=True):
                if query in asked:
                    firsts[method].append(bool(ranking) and names[ranking[0]] in asked[query])
                else:
                    silences[method].append(not ranking)
    rows = [(method, count(firsts[method]), count(silences[method])) for method in firsts]
    columns = ["method", "right rule first", "silent when none applies"]
    return Table("Rough diaries' rules, typed in", columns, rows)


def right_or_silent(expected: object, given: Sequence[object]) -> bool:
    return not given if expected is None else expected in given[:3]


def consulted(rules: Sequence[Case], cases: Sequence[Case]) -> list[list[object]]:
    """Fill the current database with the rules, and give the ids that each situation gets."""
    made = approve([Wording(rule["condition"], rule["action"]) for rule in rules])
    names = {stored.pk: rule["id"] for stored, rule in zip(made, rules, strict=True)}
    answers = (consult(actor=COMMAND_LINE, situation=case["text"]) for case in cases)
    return [[names[one.match.rule.pk] for one in answer.applicable] for answer in answers]


def _held_out() -> Table:
    rules, cases = load("consult-rules"), load("situations")
    with scratch_mind():
        answers = {"consult": consulted(rules, cases), "small encoder": _bare(rules, cases)}
    rows = []
    for method, given in answers.items():
        results = [
            (case["rule"] is None, right_or_silent(case["rule"], ids), len(ids))
            for case, ids in zip(cases, given, strict=True)
        ]
        rows += [
            (method, name, *_shares(part)) for name, part in by_language(cases, results).items()
        ]
    columns = ["method", "language", "cases", "right or silent", "in the top 3", "silent"]
    note = "The small encoder gets the threshold that suits these very cases best."
    return Table("Situations among 80 rules", [*columns, "rules given"], rows, note)


def _shares(results: Sequence[tuple[bool, bool, int]]) -> tuple[int | float | None, ...]:
    return (
        len(results),
        share(right for _, right, _ in results),
        share(right for unmatched, right, _ in results if not unmatched),
        share(right for unmatched, right, _ in results if unmatched),
        float(np.mean([given for _, _, given in results])),
    )


def _bare(rules: Sequence[Case], cases: Sequence[Case]) -> list[list[object]]:
    texts = [f"{rule['condition']}: {rule['action']}" for rule in rules]
    cosines = _cosines(get_encoder().encode, [case["text"] for case in cases], texts)

    def given(least: float) -> list[list[object]]:
        return [
            [rules[n]["id"] for n in np.argsort(-row)[:3] if row[n] >= least] for row in cosines
        ]

    return max(
        map(given, np.arange(0, 1, 0.01)),
        key=lambda answers: sum(map(right_or_silent, (case["rule"] for case in cases), answers)),
    )


def _cosines(encode: Encode, queries: list[str], texts: list[str]) -> NDArray[np.float32]:
    return encode(queries) @ encode(texts).T


def _public(folder: Path) -> Table:
    rows = []
    for name, texts, queries in _public_sets(folder):
        asked = [query for query, _ in queries]
        rankings = {"consult": _ranked(texts, asked)}
        for method, encode in _encoders():
            rankings[method] = np.argsort(-_cosines(encode, asked, texts)).tolist()
        for method, ranked in rankings.items():
            pairs = list(zip((answer for _, answer in queries), ranked, strict=True))
            recalls = [share(right in found[:depth] for right, found in pairs) for depth in DEPTHS]
            rows.append((name, len(texts), method, *recalls))
    columns = ["set", "rules", "method", *(f"recall@{depth}" for depth in DEPTHS)]
    return Table("Public sets, in English", columns, rows, f"{SAMPLE} queries each; ranking only.")


def _public_sets(folder: Path) -> Iterator[tuple[str, list[str], list[tuple[str, int]]]]:
    """Each with its rules, and a sample of (query, position of the right rule)."""
    rows = load("social-chemistry", folder)
    texts = sorted({row["rule"] for row in rows})
    sample = Random(0).sample(rows, SAMPLE)
    yield "Social Chemistry", texts, [(r["situation"], texts.index(r["rule"])) for r in sample]
    rules = {rule["id"]: rule["text"] for rule in load("sharc-rules", folder)}
    texts = sorted({*rules.values()})
    queries = [
        (f"{row['scenario']} {row['question']}".strip(), texts.index(rules[row["rule_id"]]))
        for row in Random(0).sample(load("sharc-queries", folder), SAMPLE)
    ]
    yield "ShARC", texts, queries


def _ranked(texts: Sequence[str], queries: Sequence[str]) -> list[list[int]]:
    """Consult's order before the bar: every query of these sets has a rule."""
    with scratch_mind():
        made = approve([Wording("", text) for text in texts])
        positions = {rule.pk: position for position, rule in enumerate(made)}
        index_waiting()
        view = View(EVERYTHING)
        read = (Matcher(view, query).best(view.shown(), MOST_RULES) for query in queries)
        return [[positions[match.rule.pk] for match in matches] for matches in read]


def _encoders() -> Iterator[tuple[str, Encode]]:
    yield "small encoder", get_encoder().encode
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError:
        return
    peer = SentenceTransformer(PEER)
    yield PEER.split("/")[1], lambda texts: peer.encode(texts, normalize_embeddings=True)
