"""Tunes the encoder for situations alone, so that they land near the stock vectors of rules."""

from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from cognition.consult.situations import sought
from cognition.recall.pairs import embed
from semantics.catalogue import ENCODER
from semantics.encoder import get_encoder
from semantics.prepare import download
from training.consult import corpus

RANK, ROUNDS, BATCH, LEARNING_RATE = 8, 3, 24, 1e-3
SHARPNESS = 20
NO_RULE = 0.35
"""The cosine that "no rule applies" competes with, which keeps cosines comparable across texts."""
ANCHOR = 2.0
"""The pull towards the stock vector, which keeps what the encoder knows of other subjects."""


class LowRank(nn.Module):
    def __init__(self, published: nn.Linear) -> None:
        super().__init__()
        self.published, width = published, published.in_features
        self.A = nn.Parameter(torch.randn(RANK, width) / width**0.5)
        self.B = nn.Parameter(torch.zeros(published.out_features, RANK))

    def forward(self, x: Tensor) -> Tensor:
        changed: Tensor = self.published(x) + x @ self.A.bfloat16().T @ self.B.bfloat16().T
        return changed


class Seeker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            ENCODER.repository, revision=ENCODER.revision, dtype=torch.bfloat16
        ).requires_grad_(False)
        for name, module in list(self.bert.encoder.named_modules()):
            if isinstance(module, nn.Linear):
                self.bert.encoder.set_submodule(name, LowRank(module))
        self.tokenizer = Tokenizer.from_file(str(download(ENCODER, "tokenizer.json")))
        self.tokenizer.enable_padding(pad_id=1, pad_to_multiple_of=4)

    def forward(self, texts: list[str]) -> Tensor:
        encoded = self.tokenizer.encode_batch(texts)
        mask = torch.tensor([text.attention_mask for text in encoded])
        tokens = self.bert(torch.tensor([text.ids for text in encoded]), attention_mask=mask)[0]
        return functional.normalize((tokens.float() * mask[..., None]).sum(1), dim=-1)

    def delta(self) -> dict[str, NDArray[np.float16]]:
        return {
            "{}.weight.{}".format(*name.rsplit(".", 1)): tensor.detach().half().numpy()
            for name, tensor in self.bert.named_parameters()
            if tensor.requires_grad
        }


def train_seeker() -> dict[str, NDArray[np.float16]]:
    entries = [entry for entry in corpus.rules() if not entry.kept_back]
    wordings = [wording for entry in entries for wording in entry.wordings]
    rules = torch.tensor(np.array([sought(rule.vectors) for rule in embed(wordings)]))
    answers = {text: n for n, entry in enumerate(entries) for text in entry.tagged("sfbpx")}
    answers |= dict.fromkeys(corpus.idle_texts()[::2], len(entries))
    stock = dict(zip(answers, get_encoder().encode(list(answers)), strict=True))
    seeker, steps = Seeker(), _batches(list(answers))
    optimiser = torch.optim.AdamW(seeker.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 10, 1 - step / len(steps))
    )
    for texts in steps:
        vectors = seeker(texts)
        cosines = functional.pad(vectors @ rules.T, (0, 2), value=NO_RULE)
        by_rule = (cosines * SHARPNESS).log_softmax(-1).unflatten(-1, (-1, 2)).mean(-1)
        missed = functional.nll_loss(by_rule, torch.tensor([answers[text] for text in texts]))
        kept = (vectors * torch.tensor(np.array([stock[text] for text in texts]))).sum(-1).mean()
        (missed - ANCHOR * kept).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return seeker.delta()


def _batches(texts: list[str]) -> list[list[str]]:
    """Of about the same length, so that little is padding."""
    random, steps = Random(0), []
    for _ in range(ROUNDS):
        texts = sorted(texts, key=lambda text: len(text) + 20 * random.random())
        cut = [texts[start : start + BATCH] for start in range(0, len(texts), BATCH)]
        steps += random.sample(cut, len(cut))
    return steps
