"""mem0 on its default store, a local Qdrant. Only `infer` calls a language model."""

import os
from typing import Any

from mem0 import Memory
from mem0.llms.ollama import OllamaLLM

APPROVED = {"user_id": "owner", "approved": True}
CONTEXT_TOKENS = 12288
"""Ollama's default would cut mem0's prompt, and then read it anew for every note."""


class Peer:
    def __init__(self) -> None:
        store = {"path": "qdrant", "on_disk": True, "embedding_model_dims": 384}
        self.memory = Memory.from_config(
            {
                "embedder": {"provider": "huggingface", "config": {"model": os.environ["ENCODER"]}},
                "vector_store": {"provider": "qdrant", "config": store},
                "llm": {"provider": "openai", "config": {"api_key": "never used"}},
                "history_db_path": "history.db",
            }
        )

    def store(self, notes: list[str]) -> None:
        messages = [{"role": "user", "content": note} for note in notes]
        self.memory.add(messages, user_id="owner", infer=False)

    def use(self, served: tuple[str, str]) -> None:
        model, url = served
        self.memory.llm = OllamaLLM({"model": model, "ollama_base_url": url})
        chat = self.memory.llm.client.chat
        self.memory.llm.client.chat = lambda options, **rest: chat(
            options=options | {"num_ctx": CONTEXT_TOKENS}, **rest
        )

    def infer(self, note: str) -> list[str]:
        return [found["memory"] for found in self.memory.add(note, user_id="owner")["results"]]

    def load(self, rules: list[tuple[int, str, bool, Any]]) -> None:
        self.memory.vector_store.insert(
            ids=[pk for pk, *_ in rules],
            vectors=[vector.tolist() for *_, vector in rules],
            payloads=[APPROVED | {"data": text, "approved": value} for _, text, value, _ in rules],
        )

    def nearest(self, vector: Any) -> list[int]:
        found = self.memory.vector_store.search("", vector.tolist(), top_k=10, filters=APPROVED)
        return [point.id for point in found]

    def search(self, text: str) -> list[str]:
        found = self.memory.search(text, top_k=10, filters=APPROVED)
        return [result["memory"] for result in found["results"]]
