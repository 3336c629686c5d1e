"""Rewrite `patterns.npz` and `sameness.toml` in `taxonomy/data`."""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from semantics.encoder import get_encoder
from taxonomy.domain.data import read
from taxonomy.judgement import patterns
from taxonomy.judgement.dictionary import LANGUAGES
from taxonomy.judgement.sameness import signs
from training import DATA

FOLDER = DATA / "concepts"
SHIPPED = Path(__file__).parents[2] / "taxonomy" / "data"
FOLDS = 10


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
    names = [name for name in rows[0] if name != "constant"]
    table = np.array([[row[name] for name in names] for row in rows])
    same = np.arange(len(rows)) < len(pairs["same"])
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    right = cross_val_score(model, table, same, cv=folds).mean()
    scaler, regression = model.fit(table, same)
    slopes = regression.coef_[0] / scaler.scale_
    constant = regression.intercept_[0] - slopes @ scaler.mean_
    weights = [("constant", constant), *zip(names, slopes, strict=True)]
    lines = [f"{name} = {weight:.4f}\n" for name, weight in weights]
    heading = "# Logistic weights, written by `python -m training.concepts`.\n"
    (SHIPPED / "sameness.toml").write_text(heading + "".join(lines), encoding="utf-8")
    print(f"{len(rows)} pairs of names, {right:.1%} right in cross-validation")


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


if __name__ == "__main__":
    fit_patterns()
    fit_sameness()
