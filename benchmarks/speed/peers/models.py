"""The judge on transformers and the encoder on sentence-transformers, both in fp32."""

import os
from typing import Any

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

BATCH = 16


def encoder() -> Any:
    return SentenceTransformer(os.environ["ENCODER"], device="cpu")


def dimensions() -> int:
    return int(AutoConfig.from_pretrained(os.environ["ENCODER"]).hidden_size)


class Judge:
    def __init__(self, name: str) -> None:
        folder = os.environ[name]
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)

    def judge(self, pairs: list[tuple[str, str]]) -> list[int]:
        """Batched by length, so that little work goes to padding."""
        lengths = {pair: len(self.tokenizer(*pair).input_ids) for pair in pairs}
        ordered = sorted(lengths, key=lengths.__getitem__)
        verdicts: dict[tuple[str, str], int] = {}
        for start in range(0, len(ordered), BATCH):
            batch = ordered[start : start + BATCH]
            premises, hypotheses = map(list, zip(*batch, strict=True))
            tokens = self.tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
            with torch.inference_mode():
                labels = self.model(**tokens).logits.argmax(dim=1).tolist()
            verdicts.update(zip(batch, labels, strict=True))
        return [verdicts[pair] for pair in pairs]


class Peer(Judge):
    def __init__(self) -> None:
        super().__init__("JUDGE")
        self.encoder = encoder()

    def encode(self, texts: list[str]) -> Any:
        return self.encoder.encode(texts, normalize_embeddings=True)
