"""What the reader's tagger learns from a marked passage."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from cognition.domain.marks import DEED_KINDS, RULE_KINDS
from cognition.inference.reader.tags import HEADS, Role
from labelled.marks import Marked
from labelled.roles import holds_of, role_at
from semantics import SEARCH_DIMENSIONS
from semantics.catalogue import TAGGER
from training import recipe
from training.network import Tuned, tokenizer_of
from training.reader.passages import Passages

RATE = 7e-4
FROZEN_LAYERS = 5
BATCH_TOKENS = 1024
MASKED_SHARE = 0.03
WEIGHTS = {"holds": 1.5, "role": 2.0, "edge": 4.0, "lesson": 3.0, "kind": 0.1, "result": 1.5}
UNLABELLED = -100


@dataclass(frozen=True)
class Example:
    ids: list[int]
    holds: int
    tokens: dict[str, list[int]]
    """What each head should say of each token."""

    def wanted(self, head: str) -> list[int]:
        return (
            [self.holds] if head == "holds" else self.tokens.get(head, [UNLABELLED] * len(self.ids))
        )


def learn(passages: Passages, options: recipe.Options) -> None:
    heads = {name: nn.Linear(SEARCH_DIMENSIONS, size) for name, size in HEADS.items()}
    network, tokenizer = Tuned(TAGGER, heads, frozen_layers=FROZEN_LAYERS), tokenizer_of(TAGGER)

    def epoch(random: Random) -> list[list[Example]]:
        drawn = list(passages.draw(random))
        examples = [_example(each, tokenizer, random) for each in drawn]
        examples += [_ending(*each, tokenizer) for each in passages.endings(drawn, random)]
        return recipe.by_length(examples, lambda each: len(each.ids), BATCH_TOKENS, random)

    recipe.train(network, epoch, lambda batch: _loss(network, batch), options, rate=RATE)


def _example(passage: Marked, tokenizer: Tokenizer, random: Random) -> Example:
    encoding = tokenizer.encode(passage.text)
    owners = [role_at(passage, end) for _, end in encoding.offsets]
    actions = [marks if marks and role >= Role.RULE else None for marks, role in owners]
    told = [marks if marks and role in (Role.DEED, Role.WHY) else None for marks, role in owners]
    edges = [int(before != after) for before, after in pairwise([owners[0], *owners])]
    tokens = {
        "lesson": [int(bool(marks and marks.teaches)) for marks in actions],
        "kind": [RULE_KINDS.index(m.kind) if m and m.is_rule else UNLABELLED for m in actions],
        "result": [DEED_KINDS.index(m.kind) if m and not m.is_rule else UNLABELLED for m in told],
    }
    if passage.marks:
        tokens |= {"role": [int(role) for _, role in owners], "edge": edges}
    [mask] = tokenizer.encode("<mask>", add_special_tokens=False).ids
    ids = [mask if random.random() < MASKED_SHARE else token for token in encoding.ids]
    return Example(ids, int(holds_of(passage)), tokens)


def _ending(text: str, kind: str, tokenizer: Tokenizer) -> Example:
    ids = tokenizer.encode(text).ids
    return Example(ids, UNLABELLED, {"result": [DEED_KINDS.index(kind)] * len(ids)})


def _loss(network: Tuned, batch: list[Example]) -> Tensor:
    vectors, present = network([each.ids for each in batch])
    means = (vectors * present[..., None]).sum(1) / present.sum(1, keepdim=True)
    read = dict.fromkeys(HEADS, vectors[present]) | {"holds": means}
    losses = []
    for head, inputs in read.items():
        wanted = torch.tensor([label for each in batch for label in each.wanted(head)])
        if (known := wanted != UNLABELLED).any():
            logits = network.heads[head](inputs[known])
            loss = (
                binary_cross_entropy_with_logits(logits[:, 0], wanted[known].float())
                if HEADS[head] == 1
                else cross_entropy(logits, wanted[known], label_smoothing=0.01)
            )
            losses.append(WEIGHTS[head] * loss)
    return sum(losses)
