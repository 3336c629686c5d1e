"""The judge in torch, with low-rank changes to learn. It mirrors `semantics.deberta`."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from semantics.deberta import EPSILON, SCALE, WIDTH, distance_embeddings
from semantics.graph import HEADS, LAYERS
from semantics.weights import Weights

RANK = 8
FROZEN_LAYERS = 3
MAX_TOKENS = 128


def _half(weights: Weights, name: str) -> Tensor:
    return torch.from_numpy(weights[name]).bfloat16()


class Linear(nn.Module):
    def __init__(self, weights: Weights, name: str, *, tuned: bool) -> None:
        super().__init__()
        self.name, self.tuned = name, tuned
        self.weight, self.bias = _half(weights, f"{name}.weight"), _half(weights, f"{name}.bias")
        if tuned:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x: Tensor) -> Tensor:
        y = functional.linear(x, self.weight, self.bias)
        return y + x @ self.down.bfloat16().T @ self.up.bfloat16().T if self.tuned else y


class Norm(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.gain, self.bias = _half(weights, f"{name}.weight"), _half(weights, f"{name}.bias")

    def forward(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, [WIDTH], self.gain, self.bias, EPSILON)


class Layer(nn.Module):
    def __init__(self, weights: Weights, number: int) -> None:
        super().__init__()
        name = f"deberta.encoder.layer.{number}"
        self.query, self.key, self.value, self.mix, self.widen, self.narrow = (
            Linear(weights, f"{name}.{part}", tuned=number >= FROZEN_LAYERS)
            for part in (
                "attention.self.query_proj",
                "attention.self.key_proj",
                "attention.self.value_proj",
                "attention.output.dense",
                "intermediate.dense",
                "output.dense",
            )
        )
        self.first_norm = Norm(weights, f"{name}.attention.output.LayerNorm")
        self.second_norm = Norm(weights, f"{name}.output.LayerNorm")
        self.is_last = number == LAYERS - 1

    def forward(self, x: Tensor, distances: Tensor, padding: Tensor) -> Tensor:
        def heads(rows: Tensor) -> Tensor:
            return rows.unflatten(-1, (HEADS, -1)).transpose(-2, -3)

        query, key, value = heads(self.query(x)), heads(self.key(x)), heads(self.value(x))
        places = torch.arange(x.shape[1])
        apart = (places[:, None] - places + len(places)).expand(len(x), HEADS, -1, -1)
        by_query = (query @ heads(self.key(distances)).mT).gather(-1, apart)
        by_key = (key @ heads(self.query(distances)).mT).gather(-1, apart.mT).mT
        scores = (query @ key.mT + by_query + by_key) * SCALE + padding
        attended = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        if self.is_last:
            x, attended = x[:, :1], attended[:, :1]
        x = self.first_norm(x + self.mix(attended))
        return self.second_norm(x + self.narrow(functional.gelu(self.widen(x))))


class PairNetwork(nn.Module):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.words = torch.from_numpy(weights.word_embeddings())
        self.distances = torch.from_numpy(distance_embeddings(weights, MAX_TOKENS)).bfloat16()
        self.norm = Norm(weights, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(weights, number) for number in range(LAYERS))
        self.pooler = Linear(weights, "pooler.dense", tuned=True)
        # The stock judge is far too sure of itself on rules, so it starts at half its confidence.
        self.classifier = nn.Linear(WIDTH, 3)
        self.classifier.weight.data = torch.from_numpy(weights["classifier.weight"]) / 2
        self.classifier.bias.data = torch.from_numpy(weights["classifier.bias"]) / 2

    def forward(self, sequences: list[list[int]]) -> Tensor:
        ids = nn.utils.rnn.pad_sequence(list(map(torch.tensor, sequences)), batch_first=True)
        ids = functional.pad(ids, (0, -ids.shape[1] % 2))  # Few shapes keep kernels cached.
        length = ids.shape[1]
        padding = torch.where(ids == 0, -1e4, 0.0).bfloat16()[:, None, None]
        distances = self.distances[MAX_TOKENS - length : MAX_TOKENS + length]
        x = self.norm(self.words[ids].bfloat16())
        for layer in self.layers:
            x = layer(x, distances, padding)
        pooled = functional.gelu(self.pooler(x[:, 0])).float()
        return self.classifier(pooled)

    def delta(self) -> dict[str, NDArray[np.float16]]:
        """In the form that `semantics.weights.Weights` reads."""
        tensors = dict(self.classifier.named_parameters("classifier"))
        for module in self.modules():
            if isinstance(module, Linear) and module.tuned:
                tensors[f"{module.name}.weight.A"] = module.down
                tensors[f"{module.name}.weight.B"] = module.up
        return {name: tensor.detach().half().numpy() for name, tensor in tensors.items()}
