"""Recognising the shape of a problem, whatever it is about.

The encoder puts a broken oven next to other ovens. A linear probe on the reader puts it next to
a failed disk. It knows a fixed set of patterns, and lends each to the Concepts that resemble it.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from semantics.catalogue import READER
from semantics.weights import Floats
from taxonomy.domain.data import read
from taxonomy.domain.index import NameIndex

PROBE = files("taxonomy") / "data" / "patterns.npz"
WIDTH = 768
CHARACTERS_READ = 600
UNRELATED, THE_SAME = 0.45, 0.72
"""Similarities between a described Concept and a pattern's definition."""
SHARPNESS = 25
BORROWING = ("also", "akin")


def features(texts: Sequence[str]) -> Floats:
    from semantics.network import load

    rows = np.empty((len(texts), WIDTH), dtype=np.float32)
    network = load(READER)
    encoded = network.tokenize([text[:CHARACTERS_READ] for text in texts])
    for batch, tokens in network.run([text.ids for text in encoded]):
        rows[batch] = tokens.mean(axis=1)
    return rows


def fit_above_average(texts: Sequence[str]) -> Floats:
    """For each text and pattern: by how many deviations it fits better than the average one."""
    probe = _probe()
    fit = (features(texts) - probe["mean"]) @ probe["weights"]
    scores: Floats = (fit - fit.mean(axis=1, keepdims=True)) / fit.std(axis=1, keepdims=True)
    return scores


def resemblance(names: Sequence[str], described: Floats | None) -> Floats:
    """How much of each pattern a Concept takes: at most one in all.

    A bare name must be the pattern's own, since the encoder finds `pricing` in `sunk cost`.
    """
    shares = np.zeros(len(read("patterns")), dtype=np.float32)
    if named := [place for name in names for place in _by_name().find(name)]:
        shares[named[0]] = 1
    elif described is not None:
        similar = (_probe()["definitions"] @ described).max(axis=0)
        weights = np.exp(SHARPNESS * (similar - similar.max()))
        shares += weights / weights.sum() * np.interp(similar.max(), (UNRELATED, THE_SAME), (0, 1))
    return shares


def definition(place: int, language: str) -> tuple[str, str]:
    """A pattern's name and description."""
    name, description = list(read("patterns").values())[place][language]
    return name, description


def other_names(name: str) -> list[str]:
    """All the names of the pattern that has this one."""
    return [other for place in _by_name().find(name) for other in _names(*BORROWING)[place]]


def named_by(name: str) -> int | None:
    """The pattern that goes by this very name."""
    return next(iter(_by_name(("also",)).find(name)), None)


@cache
def _names(*lists: str) -> list[list[str]]:
    return [
        [entry["en"][0], entry["es"][0], *(name for key in lists for name in entry.get(key, ()))]
        for entry in read("patterns").values()
    ]


@cache
def _by_name(lists: tuple[str, ...] = BORROWING) -> NameIndex[int]:
    return NameIndex((name, place) for place, names in enumerate(_names(*lists)) for name in names)


@cache
def _probe() -> dict[str, Floats]:
    with PROBE.open("rb") as file, np.load(file) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays.files}
