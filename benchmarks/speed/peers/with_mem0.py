"""mem0 on its default store, a local Qdrant. Only `infer` calls a language model."""

import os

from mem0 import Memory
from mem0.llms.ollama import OllamaLLM

from benchmarks.speed.peers.models import dimensions

CONTEXT_TOKENS = 12288
"""Ollama's default would cut mem0's prompt, and then read it anew for every note."""


class Peer:
    def __init__(self) -> None:
        store = {"path": "qdrant", "on_disk": True, "embedding_model_dims": dimensions()}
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
