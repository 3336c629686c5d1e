"""What consult's sections share: a life's questions, and plain search to compare with."""

from collections.abc import Sequence

import numpy as np

from cognition.search.overlap import overlaps, stems
from labelled.lives import Life
from semantics.encoder import get_encoder, get_search_encoder


def akin(life: Life, name: str) -> set[str]:
    """A lesson, with any that replaces it or that it replaces: all bear on the same questions."""
    later = {other for other, each in life.lessons.items() if each.replaces == name}
    return {name, life.lessons[name].replaces, *later} - {""}


def questions_of(life: Life) -> dict[str, set[str]]:
    """Each with the lessons that answer it."""
    return {
        text: akin(life, name) for name, each in life.lessons.items() for text in each.questions
    }


def baselines(queries: Sequence[str], texts: Sequence[str]) -> dict[str, list[list[int]]]:
    """By method, for each query, the places of the texts that it finds, best first."""
    scores = (overlaps(stems(query), dict(enumerate(texts)), len(texts)) for query in queries)
    found = {"keywords": [sorted(each, key=each.__getitem__, reverse=True) for each in scores]}
    for name, encoder in (("small", get_encoder()), ("search", get_search_encoder())):
        cosines = encoder.encode(queries) @ encoder.encode(texts).T
        found[f"{name} encoder alone"] = np.argsort(-cosines).tolist()
    return found
