"""chromadb, embedded and persistent, written to in batches."""

from functools import cached_property
from typing import Any
from uuid import uuid4

import chromadb

from benchmarks.speed.peers.models import Judge, encoder

Stored = tuple[int, str, bool, Any]
APPROVED = {"approved": True}


class Peer:
    def __init__(self) -> None:
        self.encoder = encoder()
        self.client = chromadb.PersistentClient(".", chromadb.Settings(anonymized_telemetry=False))
        self.rules, self.notes = self._collection("rules"), self._collection("notes")

    def store(self, notes: list[str]) -> None:
        ids = [uuid4().hex for _ in notes]
        self.notes.add(ids=ids, documents=notes, embeddings=self.encoder.encode(notes))

    def load_rules(self, rules: list[Stored]) -> None:
        _load(self.rules, rules)

    def load_notes(self, notes: list[Stored]) -> None:
        _load(self.notes, notes)

    def nearest(self, vector: Any) -> list[int]:
        found = self.rules.query([vector], n_results=10, where=APPROVED, include=["distances"])
        return list(map(int, found["ids"][0]))

    def search(self, text: str) -> list[str]:
        vector = self.encoder.encode(text)
        found = self.rules.query([vector], n_results=10, where=APPROVED, include=["documents"])
        return list(found["documents"][0])

    def consult(self, asked: tuple[str, list[tuple[str, str]]]) -> None:
        """It is handed the pairs that the product's judge read, so that both read the same."""
        text, pairs = asked
        vector = self.encoder.encode(text)
        self.rules.query([vector], n_results=24, include=["documents", "distances"])
        self.notes.query([vector], n_results=50, include=["documents", "distances"])
        self._judge.judge(pairs)

    @cached_property
    def _judge(self) -> Judge:
        return Judge("RULE_JUDGE")

    def _collection(self, name: str) -> Any:
        return self.client.get_or_create_collection(
            name, embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )


def _load(collection: Any, rows: list[Stored]) -> None:
    ids, texts, approved, vectors = zip(*rows, strict=True)
    collection.add(
        ids=list(map(str, ids)),
        documents=list(texts),
        metadatas=[{"approved": value} for value in approved],
        embeddings=list(vectors),
    )
