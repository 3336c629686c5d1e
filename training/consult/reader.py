"""Tunes the judge to answer each `Question` about a text and a rule."""

from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from cognition.domain.bearing import Question
from semantics.catalogue import JUDGE
from semantics.prepare import download
from semantics.weights import Weights
from training.consult.examples import Example, Examples
from training.pairs.network import PairNetwork

ROUNDS, BATCH, LEARNING_RATE, SMOOTHING = 3, 16, 1e-3, 0.01
UNKNOWN = -1
FIRST_GUESS = {
    Question.APPLIES: (0.25, -0.5, 0.25),
    Question.AGAINST: (-0.25, -0.25, 0.5),
    Question.HAPPENED: (0.0, 0.0, 0.0),
    Question.HOLDS: (0.5, -0.25, -0.25),
}
"""Each answer starts as this blend of the judge's entailment, neutral and contradiction."""

Batch = list[tuple[list[int], Example]]


def train_reader() -> dict[str, NDArray[np.float16]]:
    weights = Weights(download(JUDGE, "model.safetensors"))
    network = PairNetwork(weights)
    stock = torch.from_numpy(weights["classifier.weight"])
    network.classifier = nn.Linear(stock.shape[1], len(Question))
    network.classifier.weight.data = torch.tensor([FIRST_GUESS[q] for q in Question]) @ stock
    examples = Examples()
    steps = [batch for _ in range(ROUNDS) for batch in _batches(examples.draw())]
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1 - step / len(steps))
    )
    for batch in tqdm(steps):
        _loss(network([ids for ids, _ in batch]), batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return network.delta()


def _batches(examples: list[Example]) -> list[Batch]:
    tokenizer = Tokenizer.from_file(str(download(JUDGE, "tokenizer.json")))
    rows = [(tokenizer.encode(example.text, example.rule).ids, example) for example in examples]
    rows.sort(key=lambda row: len(row[0]))
    cut = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    return Random(0).sample(cut, len(cut))


def _loss(logits: Tensor, batch: Batch) -> Tensor:
    answers = torch.tensor([[e.answers.get(q, UNKNOWN) for q in Question] for _, e in batch])
    targets = answers.float().clamp(SMOOTHING, 1 - SMOOTHING)
    known = (answers != UNKNOWN).float()
    return binary_cross_entropy_with_logits(logits, targets, known, reduction="sum") / BATCH
