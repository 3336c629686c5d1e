"""Does a problem find its Concept, and is the same Concept told from a look-alike?"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
from django.db import transaction

from benchmarks.quality import Options, Table
from benchmarks.quality.cases import Case, by_language, grouped, load
from benchmarks.quality.metrics import Counts, share
from benchmarks.quality.scratch import scratch_mind
from mindbase.actors import COMMAND_LINE
from semantics.encoder import get_encoder
from taxonomy.domain.facets import CONCEPT, Relation
from taxonomy.domain.names import spoken
from taxonomy.services import classify
from taxonomy.services.likeness import likely_duplicates, near_matches
from taxonomy.services.vocabulary import add_term

JOINED, OFFERED, APART = OUTCOMES = ("joined unasked", "offered", "kept apart")
VOCABULARIES = 4
PUBLIC_STEP = 4
"""Every fourth public pair is measured, since each costs four passes of the judge."""


def run(options: Options) -> list[Table]:
    with scratch_mind():
        tables = _names("Concept names", load("concept-names"))
        if options.data:
            tables.append(_topic_aliases(load("topic-aliases", options.data)[::PUBLIC_STEP]))
        return [
            _concepts("unlike any pattern", load("new-concepts"), load("new-problems")),
            _concepts("that the probe knows", load("concepts"), load("problems")),
            *tables,
            _queue(load("concept-names")),
        ]


@contextmanager
def _taken_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@_taken_back()
def _concepts(which: str, concepts: list[Case], problems: list[Case]) -> Table:
    for concept in concepts:
        add_term(
            actor=COMMAND_LINE,
            kind=CONCEPT,
            name=concept["name"],
            description=concept["description"],
        )
    encode = get_encoder().encode
    defined = encode([f"{spoken(c['name'])}: {c['description']}" for c in concepts])
    similar = encode([problem["text"] for problem in problems]) @ defined.T
    rankings = {
        "bare encoder": [[concepts[at]["name"] for at in np.argsort(-row)] for row in similar],
        "POST /classify": _classified(problems),
    }
    with patch.object(classify, "PATTERN_WEIGHT", 0):
        rankings["without the patterns"] = _classified(problems)
    rows = []
    for method, ranked in rankings.items():
        hits = [
            [p["concept"] in r[:top] for top in (1, 3)]
            for p, r in zip(problems, ranked, strict=True)
        ]
        for language, found in by_language(problems, hits).items():
            rows.append((method, language, len(found), *map(share, zip(*found, strict=True))))
    columns = ("method", "language", "problems", "first", "in the top 3")
    return Table(f"The right Concept among {len(concepts)} {which}", columns, rows)


def _classified(problems: list[Case]) -> list[list[str]]:
    answers = (classify.classify_text(text=problem["text"]) for problem in problems)
    return [[scored.node.name for scored in answer[Relation.INSTANCE_OF]] for answer in answers]


def _names(title: str, cases: list[Case]) -> list[Table]:
    outcomes = [_outcome(case) for case in cases]
    right = [
        (outcome == APART) == (case["relation"] == "look-alike")
        for case, outcome in zip(cases, outcomes, strict=True)
    ]
    kinds = [{"kind": f"{case['relation']}: {case['kind']}"} for case in cases]
    return [
        Table(
            f"{title}: same or look-alike",
            ("language", "pairs", "right"),
            [(name, len(each), share(each)) for name, each in by_language(cases, right).items()],
        ),
        Table(
            f"{title}: what happens", ("kind", "pairs", *OUTCOMES), _tally(kinds, outcomes, "kind")
        ),
    ]


def _queue(cases: list[Case]) -> Table:
    """Vocabularies of many pairs, where most neighbours were never meant to be compared."""
    cases = [case for case in cases if case["relation"] != "variant"]
    synonyms = [case for case in cases if case["relation"] == "synonym"]
    same = {frozenset((case["a"], case["b"])) for case in synonyms}
    listed = [pair for n in range(VOCABULARIES) for pair in _listed(cases[n::VOCABULARIES])]
    right = sum(pair in same for pair in listed)
    title = f"Likely duplicates, in {VOCABULARIES} vocabularies"
    return Table(
        title, ("synonyms", "listed", "others listed"), [(len(same), right, len(listed) - right)]
    )


@_taken_back()
def _listed(cases: list[Case]) -> list[frozenset[str]]:
    for name in (case[side] for case in cases for side in "ab"):
        add_term(actor=COMMAND_LINE, kind=CONCEPT, name=name)
    return [frozenset((p.older.name, p.newer.name)) for p in likely_duplicates(kind=CONCEPT)]


def _topic_aliases(cases: list[Case]) -> Table:
    outcomes = [_outcome(case) for case in cases]
    pairs = [(c["label"] == "alias", o != APART) for c, o in zip(cases, outcomes, strict=True)]
    counts, accuracy = Counts.of(pairs), share(a == b for a, b in pairs)
    note = f"Right {accuracy:.3f}, precision {counts.precision:.3f}, recall {counts.recall:.3f}."
    columns = ("label", "pairs", *OUTCOMES)
    return Table("Topic aliases (github/explore)", columns, _tally(cases, outcomes, "label"), note)


def _tally(cases: Sequence[Case], outcomes: list[str], key: str) -> list[list[str | int]]:
    groups = grouped(cases, outcomes, key)
    return [[name, len(each), *map(each.count, OUTCOMES)] for name, each in groups.items()]


@_taken_back()
def _outcome(case: Case) -> str:
    """Create `a`, then `b`, in a mind that holds no other Concept."""
    add_term(actor=COMMAND_LINE, kind=CONCEPT, name=case["a"])
    second, created = add_term(actor=COMMAND_LINE, kind=CONCEPT, name=case["b"])
    offered = created and near_matches(kind=CONCEPT, name=case["b"], besides=second)
    return OFFERED if offered else APART if created else JOINED
