"""Duplicates and contradictions between two given rules, beside the usual methods."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.quality import Options, Table
from benchmarks.quality.cases import Case, by_language, grouped, load
from benchmarks.quality.metrics import Counts, calibration_error, share
from benchmarks.quality.tables import Cell
from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Wording
from cognition.domain.search import sentence
from cognition.recall.comparing import compare_wordings
from semantics.encoder import get_encoder
from semantics.judge import get_judge

CONTRADICTIONS = (Relation.CONFLICT, Relation.EXCEPTION)
PUBLIC_SAMPLE = 100

Pair = tuple[Wording, Wording]
Methods = dict[str, list[bool]]


def run(options: Options) -> list[Table]:
    cases = load("pairs")
    pairs = [(Wording(**case["a"]), Wording(**case["b"])) for case in cases]
    verdicts = [compare_wordings(a, b) for a, b in pairs]
    entails, _, contradicts = _bare_judge(pairs)
    clash = [case["relation"] in CONTRADICTIONS for case in cases]
    same = [case["relation"] == Relation.DUPLICATE for case in cases]
    contradictions = {
        "similar condition": _at_best_threshold(_cosines(pairs, lambda w: w.condition), clash),
        "bare judge": _at_best_threshold(contradicts, clash),
        "Active Recall": [verdict.contradicts for verdict in verdicts],
    }
    duplicates = {
        "cosine": _at_best_threshold(_cosines(pairs, sentence), same),
        "bare judge": _at_best_threshold(entails, same),
        "Active Recall": [verdict.relation == Relation.DUPLICATE for verdict in verdicts],
    }
    return [
        _detection("Contradiction (conflict or exception)", cases, clash, contradictions),
        _detection("Duplicate", cases, same, duplicates),
        _by_kind(cases, verdicts),
        _details(cases, verdicts),
        *([_norm_conflicts(options.data)] if options.data else []),
    ]


def _cosines(pairs: Sequence[Pair], part: Callable[[Wording], str]) -> list[float]:
    """Zero where a rule lacks that part."""
    texts = [(part(a), part(b)) for a, b in pairs]
    return [float(np.dot(*get_encoder().encode(two))) if all(two) else 0 for two in texts]


def _bare_judge(pairs: Sequence[Pair]) -> list[list[float]]:
    """Entailment, neutral and contradiction for each pair, as the mean of both directions."""
    texts = [(sentence(a), sentence(b)) for a, b in pairs]
    chances = get_judge().judge(texts) + get_judge().judge([(b, a) for a, b in texts])
    return [list(column) for column in chances.T / 2]


def _at_best_threshold(scores: Sequence[float], expected: Sequence[bool]) -> list[bool]:
    """A baseline gets the threshold that suits the test cases best. The product does not."""
    return max(
        ([bool(score >= threshold) for score in scores] for threshold in np.unique(scores)),
        key=lambda found: Counts.of(zip(expected, found, strict=True)).f1 or 0,
    )


def _detection(title: str, cases: list[Case], expected: list[bool], methods: Methods) -> Table:
    rows: list[list[Cell]] = []
    for method, found in methods.items():
        groups = by_language(cases, list(zip(expected, found, strict=True)))
        overall, *languages = map(Counts.of, groups.values())
        rows.append([method, overall.precision, overall.recall, overall.f1])
        rows[-1] += [counts.f1 for counts in languages]
    columns = ["method", "precision", "recall", *(f"F1 {language}" for language in groups)]
    return Table(title, columns, rows, "Each baseline has its best threshold for these very cases.")


def _by_kind(cases: list[Case], verdicts: list[Verdict]) -> Table:
    rows: list[list[Cell]] = [
        [kind, len(group), *(sum(v.relation == relation for v in group) for relation in Relation)]
        for kind, group in grouped(cases, verdicts, "kind").items()
    ]
    return Table("What Active Recall says of each kind of pair", ["kind", "pairs", *Relation], rows)


def _details(cases: list[Case], verdicts: list[Verdict]) -> Table:
    judged = list(zip(cases, verdicts, strict=True))
    clashes = [(case, verdict) for case, verdict in judged if case["relation"] in CONTRADICTIONS]
    caught = [(case, verdict) for case, verdict in clashes if verdict.contradicts]
    exceptions = [(case, v) for case, v in caught if case["narrower"] and v.narrower]
    rows: list[list[Cell]] = [
        ["contradictions merged", sum(v.relation == Relation.DUPLICATE for _, v in clashes)],
        ["conflict told from exception", share(v.relation == c["relation"] for c, v in caught)],
        ["narrower side right", share(v.narrower == c["narrower"] for c, v in exceptions)],
        ["calibration error", calibration_error((v.score, _holds(v, c)) for c, v in judged)],
    ]
    return Table("Active Recall in detail", ["measure", "value"], rows)


def _holds(verdict: Verdict, case: Case) -> bool:
    """Whether what the score is the chance of came true."""
    return case["relation"] in (CONTRADICTIONS if verdict.contradicts else (verdict.relation,))


def _norm_conflicts(folder: Path) -> Table:
    every = load("norm-conflicts", folder)
    cases = [
        case
        for group in grouped(every, every, "label").values()
        for case in Random(0).sample(group, min(PUBLIC_SAMPLE, len(group)))
    ]
    pairs = [(Wording("", case["a"]), Wording("", case["b"])) for case in cases]
    expected = [case["label"] == "conflict" for case in cases]
    methods = {
        "bare judge": _at_best_threshold(_bare_judge(pairs)[2], expected),
        "Active Recall": [compare_wordings(a, b).contradicts for a, b in pairs],
    }
    counts = {name: Counts.of(zip(expected, found, strict=True)) for name, found in methods.items()}
    return Table(
        f"Conflicting contract norms ({len(cases)} pairs; Aires et al. 2019, CC BY-SA 4.0)",
        ["method", "precision", "recall", "F1"],
        [[name, count.precision, count.recall, count.f1] for name, count in counts.items()],
    )
