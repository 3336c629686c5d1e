"""Rewrites the projection and the judge's delta. Needs torch."""

from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from semantics.catalogue import JUDGE, PAIR_JUDGE
from semantics.judge import Answer
from semantics.prepare import download
from semantics.weights import Weights
from training.pairs.lessons import draw
from training.pairs.network import PairNetwork
from training.pairs.projection import fit_projection
from training.pairs.train import batches, train

BATCH = 24
SMOOTHING = 0.02
LEARNING_RATES = (7e-4, 7e-4, 4e-4)
"""One for each round."""


def _loss(logits: torch.Tensor, answers: list[Answer]) -> torch.Tensor:
    return cross_entropy(logits, torch.tensor(answers), label_smoothing=SMOOTHING)


def fit_delta(file: Path) -> None:
    torch.manual_seed(0)
    network = PairNetwork(Weights(download(JUDGE, "model.safetensors")))
    for seed, rate in enumerate(LEARNING_RATES):
        train(network, batches(draw(seed), BATCH), _loss, rate)
    np.savez(file, allow_pickle=False, **network.delta())


if __name__ == "__main__":
    assert PAIR_JUDGE.delta
    fit_projection()
    fit_delta(PAIR_JUDGE.delta)
    print("Now run: python -m training.pairs.calibration")
