"""Rewrite `patterns.npz` and `sameness.toml` in `taxonomy/data`. It needs numpy alone."""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np

from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain.data import read
from taxonomy.judgement import patterns
from taxonomy.judgement.dictionary import LANGUAGES
from taxonomy.judgement.sameness import signs

DATA = Path(__file__).parents[1] / "data" / "concepts"
SHIPPED = Path(__file__).parents[2] / "taxonomy" / "data"
FOLDS = 10
NEWTON_STEPS = 25


def fit_patterns() -> None:
    """Linear discriminants, with the covariance shrunk half way to a sphere."""
    cases, known = _load("cases"), read("patterns")
    groups = [
        patterns.features([*cases[name], *(entry[language][1] for language in LANGUAGES)])
        for name, entry in known.items()
    ]
    mean = np.vstack(groups).mean(axis=0)
    centres = np.stack([group.mean(axis=0) - mean for group in groups]).T
    spread = np.cov(np.vstack([group - group.mean(axis=0) for group in groups]).T)
    weights = np.linalg.solve(spread + spread.diagonal().mean() * np.eye(len(spread)), centres)
    weights /= np.sqrt((centres * weights).sum(axis=0))
    definitions = [
        get_encoder().encode([": ".join(entry[language]) for entry in known.values()])
        for language in LANGUAGES
    ]
    np.savez_compressed(
        SHIPPED / "patterns.npz",
        mean=mean,
        weights=weights.astype(np.float16),
        definitions=np.stack(definitions).astype(np.float16),
    )
    print(f"{len(known)} patterns from {sum(map(len, cases.values()))} cases")


def fit_sameness() -> None:
    pairs = _load("names")
    rows = signs([(a, b) for a, b in pairs["same"] + pairs["different"]])
    table = np.array([list(row.values()) for row in rows], dtype=np.float32)
    same = (np.arange(len(rows)) < len(pairs["same"])).astype(np.float32)
    right = 0
    for fold in range(FOLDS):
        held = np.arange(len(rows)) % FOLDS == fold
        right += ((table[held] @ _regress(table[~held], same[~held]) > 0) == same[held]).sum()
    weights = zip(rows[0], _regress(table, same), strict=True)
    lines = [f"{name} = {weight:.4f}\n" for name, weight in weights]
    heading = "# Logistic weights, written by `python -m training.concepts`.\n"
    (SHIPPED / "sameness.toml").write_text(heading + "".join(lines), encoding="utf-8")
    print(f"{len(rows)} pairs of names, {right / len(rows):.1%} right in cross-validation")


def _regress(table: Floats, labels: Floats) -> Floats:
    """Logistic regression, each weight held back in proportion to its column's variance."""
    penalty = np.diag(table.var(axis=0) + 1e-6)
    weights = np.zeros(table.shape[1], dtype=np.float32)
    for _ in range(NEWTON_STEPS):
        odds = 1 / (1 + np.exp(-table @ weights))
        curvature = (table.T * odds * (1 - odds)) @ table + penalty
        weights -= np.linalg.solve(curvature, table.T @ (odds - labels) + penalty @ weights)
    return weights


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


if __name__ == "__main__":
    fit_patterns()
    fit_sameness()
