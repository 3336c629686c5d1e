"""The one loop that trains every network: seeded, and resumed where it stopped."""

import argparse
import hashlib
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from training.network import Tuned

WARM_UP_STEPS = 40
HEAD_RATE = 3e-3
"""Heads must fit sooner than the layers below, which would otherwise collapse to one vector."""
WEIGHT_DECAY = 0.05
CHECKPOINT_SECONDS = 60

Example = TypeVar("Example")


@dataclass
class Options:
    output: Path
    data: Path | None = None
    epochs: int = 1
    seed: int = 0
    steps: int | None = None

    @property
    def checkpoint(self) -> Path:
        return self.output.with_suffix(".checkpoint")


def start(about: str | None, *, output: Path | None, epochs: int) -> Options:
    """Read the command line, and seed torch before any network is built."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="the public data")
    parser.add_argument("--output", type=Path, default=output, metavar="FILE")
    parser.add_argument("--epochs", type=int, default=epochs)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="train on only so many batches, as a trial")
    options = Options(**vars(parser.parse_args()))
    torch.manual_seed(options.seed)
    return options


def by_length(
    examples: Sequence[Example], length: Callable[[Example], int], tokens: int, random: Random
) -> list[list[Example]]:
    """Shuffled batches of about so many tokens, each of like lengths so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: length(each) + 3 * random.random()):
        if batches[-1] and length(example) * (len(batches[-1]) + 1) > tokens:
            batches.append([])
        batches[-1].append(example)
    return random.sample(batches, len(batches))


def train(
    network: Tuned,
    epoch: Callable[[Random], Sequence[Example]],
    loss: Callable[[Example], Tensor],
    options: Options,
    *,
    rate: float = 4e-4,
    head_rate: float = HEAD_RATE,
) -> None:
    """Take a step for each batch of each epoch, and write the delta to `options.output`."""
    random = Random(options.seed)
    batches = [batch for _ in range(options.epochs) for batch in epoch(random)][: options.steps]
    learnt = {name: each for name, each in network.named_parameters() if each.requires_grad}
    groups = [
        {"params": [each for each in network.base.parameters() if each.requires_grad]},
        {"params": network.heads.parameters(), "lr": head_rate},
    ]
    optimiser = torch.optim.AdamW(groups, rate, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, WARM_UP_STEPS, len(batches))
    plan = hashlib.sha256(pickle.dumps((batches, rate, list(learnt)))).hexdigest()
    if options.checkpoint.exists() and (saved := torch.load(options.checkpoint))["plan"] == plan:
        network.load_state_dict(saved["learnt"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    done, saved_at, recent = schedule.last_epoch, time.monotonic(), []
    progress = tqdm(batches[done:], initial=done, total=len(batches), mininterval=10)
    for batch in progress:
        (error := loss(batch)).backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent.append(error.item())
        progress.set_postfix(loss=np.mean(recent[-30:]), refresh=False)
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            state = {"optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            draft = options.output.with_suffix(".draft")
            torch.save({"plan": plan, "learnt": learnt, **state}, draft)
            draft.replace(options.checkpoint)
            saved_at = time.monotonic()
    np.savez(options.output, allow_pickle=False, **network.delta())
    options.checkpoint.unlink(missing_ok=True)
