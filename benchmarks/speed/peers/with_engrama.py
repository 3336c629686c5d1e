"""Engrama on its default store, SQLite with sqlite-vec."""

from unittest.mock import patch
from uuid import uuid4

from engrama import Engrama

from benchmarks.speed.peers.models import dimensions, encoder


class Embedder:
    """Engrama's own embedders call a server. This one spares it the round trip."""

    def __init__(self) -> None:
        self.encoder, self.dimensions = encoder(), dimensions()

    def embed(self, text: str) -> list[float]:
        vector: list[float] = self.encoder.encode(text).tolist()
        return vector


class Peer:
    def __init__(self) -> None:
        with patch("engrama.backends.create_embedding_provider", Embedder):
            self.memory = Engrama(backend="sqlite", db_path="engrama.db")

    def store(self, notes: list[str]) -> None:
        for note in notes:
            self.memory.remember("Concept", uuid4().hex[:8], note)
