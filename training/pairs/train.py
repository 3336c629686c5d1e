"""One pass of the judge over pairs of texts."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import torch
from tokenizers import Tokenizer
from tqdm import tqdm

from semantics.catalogue import JUDGE
from semantics.prepare import download
from training.pairs.network import PairNetwork

WARM_UP_STEPS = 40

Label = TypeVar("Label")
Batch = list[tuple[list[int], Label]]


def batches(lessons: Sequence[tuple[tuple[str, str], Label]], size: int) -> list[Batch[Label]]:
    """Of similar lengths, so that little is padding, and in a shuffled order."""
    tokenizer = Tokenizer.from_file(str(download(JUDGE, "tokenizer.json")))
    rows = [(tokenizer.encode(*texts).ids, label) for texts, label in lessons]
    rows.sort(key=lambda row: len(row[0]))
    cut = [rows[start : start + size] for start in range(0, len(rows), size)]
    return Random(0).sample(cut, len(cut))


def train(
    network: PairNetwork,
    steps: Sequence[Batch[Label]],
    loss: Callable[[torch.Tensor, list[Label]], torch.Tensor],
    rate: float,
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / len(steps))
    )
    for batch in tqdm(steps):
        loss(network([ids for ids, _ in batch]), [label for _, label in batch]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
