"""A search encoder and a judge that do as the test says."""

import numpy as np
import pytest

from cognition.recall import stances
from cognition.search import index
from semantics import SEARCH_DIMENSIONS

SUBJECTS = [
    ("angry", "furios"),
    ("discount", "descuento"),
    ("rush", "urgente"),
    ("tax", "hacienda"),
]


class Scripted:
    """Texts on one of the subjects are alike. Any other text is like nothing but itself."""

    identity = "scripted"

    def __init__(self):
        self.reading, self.read, self.encoded = 0.5, [], []
        self._axes, self._near = {}, {}

    def near(self, text, words, cosine):
        """Put every other text that holds `words` this near to `text`. The first script wins."""
        self._near[words] = text, cosine

    def encode(self, texts):
        self.encoded += texts
        return np.array([self._vector(text) for text in texts], dtype=np.float32)

    def apply(self, pairs):
        self.read += pairs
        return [self.reading] * len(pairs)

    def _vector(self, text):
        for words, (other, cosine) in self._near.items():
            if words in text and text != other:
                return cosine * self._plain(other) + (1 - cosine**2) ** 0.5 * self._axis(words)
        return self._plain(text)

    def _plain(self, text):
        subjects = (each for each in SUBJECTS if any(word in text.lower() for word in each))
        return self._axis(next(subjects, (text,)))

    def _axis(self, key):
        return np.eye(1, SEARCH_DIMENSIONS, self._axes.setdefault(key, len(self._axes)))[0]


@pytest.fixture
def scripted(monkeypatch):
    models = Scripted()
    monkeypatch.setattr(index, "get_search_encoder", lambda: models)
    monkeypatch.setattr(stances, "apply", models.apply)
    return models
