"""What consult's sections share: a life's questions, and plain search to compare with."""

from collections.abc import Sequence

import numpy as np

from cognition.search.overlap import overlaps, stems
from labelled.lives import Life
from semantics.encoder import get_encoder, get_search_encoder


def questions_of(life: Life) -> dict[str, set[str]]:
    """Each with the lessons that answer it: its own, and any that replaces it or is replaced."""
    asked: dict[str, set[str]] = {}
    for name, lesson in life.lessons.items():
        later = {other for other, each in life.lessons.items() if each.replaces == name}
        asked |= dict.fromkeys(lesson.questions, {name, lesson.replaces, *later} - {""})
    return asked


def baselines(queries: Sequence[str], texts: Sequence[str]) -> dict[str, list[list[int]]]:
    """By method, for each query, the places of the texts that it finds, best first."""
    scores = (overlaps(stems(query), dict(enumerate(texts)), len(texts)) for query in queries)
    found = {"keywords": [sorted(each, key=each.__getitem__, reverse=True) for each in scores]}
    for name, encoder in (("small", get_encoder()), ("search", get_search_encoder())):
        cosines = encoder.encode(queries) @ encoder.encode(texts).T
        found[f"{name} encoder alone"] = np.argsort(-cosines).tolist()
    return found
