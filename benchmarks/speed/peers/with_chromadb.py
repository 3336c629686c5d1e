"""chromadb, embedded and persistent, written to in batches."""

from typing import Any
from uuid import uuid4

import chromadb

from benchmarks.speed.peers.models import encoder


class Peer:
    def __init__(self) -> None:
        self.encoder = encoder()
        client = chromadb.PersistentClient(".", chromadb.Settings(anonymized_telemetry=False))
        self.texts = client.get_or_create_collection(
            "texts", embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )

    def store(self, notes: list[str]) -> None:
        ids = [uuid4().hex for _ in notes]
        self.texts.add(ids=ids, documents=notes, embeddings=self.encoder.encode(notes))

    def load(self, rules: list[tuple[int, str, bool, Any]]) -> None:
        ids, texts, approved, vectors = zip(*rules, strict=True)
        self.texts.add(
            ids=list(map(str, ids)),
            documents=list(texts),
            metadatas=[{"approved": value} for value in approved],
            embeddings=list(vectors),
        )

    def nearest(self, vector: Any) -> list[int]:
        return list(map(int, self._top_ten(vector, "distances")["ids"][0]))

    def search(self, text: str) -> list[str]:
        return list(self._top_ten(self.encoder.encode(text), "documents")["documents"][0])

    def _top_ten(self, vector: Any, field: str) -> Any:
        return self.texts.query([vector], n_results=10, where={"approved": True}, include=[field])
