"""Stated rules: the product beside keywords, on labelled notes and on public sentences."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.quality import Options, Table
from benchmarks.quality.cases import Case, by_language, grouped, load
from benchmarks.quality.matching import count_matches, labelled_rules
from benchmarks.quality.metrics import Counts, share
from benchmarks.quality.tables import Cell
from cognition.domain.ports import Excerpt, Extraction, Extractor
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.inference.reader import Reader

PUBLIC_SETS = ("advice", "cira")


class Keywords:
    """The usual method: a sentence with a keyword is a rule, and its first comma splits it."""

    name = "keywords"
    version = "1"
    SENTENCE = re.compile(r"[^\s.!?][^.!?\n]*")
    CONDITIONAL = re.compile(r"(.*?)\b(?:if|when|whenever|si|cuando) ([^,]+),?(.*)", re.I)
    UNCONDITIONAL = re.compile(r"\b(?:always|never|should|must|siempre|nunca|hay que|debo)\b", re.I)
    REASON = re.compile(r"\b(?:because|porque)\b.*", re.I)

    def extract(self, excerpts: Sequence[Excerpt]) -> list[Extraction]:
        return [
            Extraction(
                [
                    Candidate(wording, sentence, Origin.STATED)
                    for sentence in self.SENTENCE.findall(excerpt.text)
                    if (wording := self._split(self.REASON.sub("", sentence)))
                ]
            )
            for excerpt in excerpts
        ]

    def _split(self, sentence: str) -> Wording | None:
        if parts := self.CONDITIONAL.match(sentence):
            before, condition, after = parts.groups()
            return Wording(condition, after.strip() or before)
        return Wording("", sentence) if self.UNCONDITIONAL.search(sentence) else None


def run(options: Options) -> list[Table]:
    extractors: list[Extractor] = [Keywords(), Reader()]
    tables = measure_notes(extractors, load("notes"))
    if options.data:
        tables.append(_measure_public(extractors, options.data))
    return tables


def measure_notes(extractors: Sequence[Extractor], notes: Sequence[Case]) -> list[Table]:
    found = {extractor.name: _read(extractor, notes) for extractor in extractors}
    results = {name: list(zip(notes, rules, strict=True)) for name, rules in found.items()}
    by_kind = {name: grouped(notes, pairs, "kind") for name, pairs in results.items()}
    return [
        Table(
            "Stated rules",
            ["method", "language", "precision", "recall", "F1", "spotting F1", "false notes"],
            [
                [name, language, *_scores(group)]
                for name, pairs in results.items()
                for language, group in by_language(notes, pairs).items()
            ],
            "A rule counts when its condition and action are both right. Spotting asks only "
            "whether a note holds a rule. False notes: the share of notes with none that gave one.",
        ),
        Table(
            "Share of notes read without a fault, by kind",
            ["kind", "notes", *found],
            [
                [kind, len(group), *(_faultless(by_kind[name][kind]) for name in found)]
                for kind, group in grouped(notes, notes, "kind").items()
            ],
        ),
    ]


def _read(extractor: Extractor, cases: Sequence[Case]) -> list[list[Wording]]:
    found = extractor.extract([Excerpt(case["text"]) for case in cases])
    return [[rule.wording for rule in each.candidates] for each in found]


def _counts(results: Sequence[tuple[Case, list[Wording]]]) -> list[Counts]:
    return [count_matches(labelled_rules(note), found) for note, found in results]


def _scores(results: Sequence[tuple[Case, list[Wording]]]) -> list[Cell]:
    rules = sum(_counts(results), Counts())
    spotted = Counts.of((bool(note["rules"]), bool(found)) for note, found in results)
    false_notes = share(bool(found) for note, found in results if not note["rules"])
    return [rules.precision, rules.recall, rules.f1, spotted.f1, false_notes]


def _faultless(results: Sequence[tuple[Case, list[Wording]]]) -> float | None:
    return share(not (each.misses or each.false_alarms) for each in _counts(results))


def _measure_public(extractors: Sequence[Extractor], folder: Path) -> Table:
    rows: list[list[Cell]] = []
    for name in PUBLIC_SETS:
        cases = load(name, folder)
        labels = [bool(case["label"]) for case in cases]
        for extractor in extractors:
            counts = Counts.of(zip(labels, map(bool, _read(extractor, cases)), strict=True))
            rows.append([name, extractor.name, counts.precision, counts.recall, counts.f1])
    return Table(
        "Spotting on public sentences",
        ["set", "method", "precision", "recall", "F1"],
        rows,
        "Their labels answer other questions: is it advice, and is it causal.",
    )
