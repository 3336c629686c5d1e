"""Train the reader's tagger, and write its weights into the package."""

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

EPOCHS = 3
FROZEN_LAYERS = 5
RATE = 8e-4
BATCH_TOKENS = 1024
MASKED_SHARE = 0.03
WEIGHTS = {"holds": 1.5, "role": 2.0, "edge": 4.0, "lesson": 3.0, "kind": 0.1, "result": 1.0}
UNLABELLED = -100


@dataclass(frozen=True)
class Example:
    ids: list[int]
    holds: int
    tokens: dict[str, list[int]]
    """What each head should say of each token."""


def main() -> None:
    options = recipe.start(__doc__, output=TAGGER.delta, epochs=EPOCHS)
    passages, tokenizer = Passages(options.data), tokenizer_of(TAGGER)
    heads = {name: nn.Linear(SEARCH_DIMENSIONS, size) for name, size in HEADS.items()}
    network = Tuned(TAGGER, heads, frozen_layers=FROZEN_LAYERS)

    def epoch(random: Random) -> list[list[Example]]:
        examples = [_example(each, tokenizer, random) for each in passages.draw(random)]
        return recipe.by_length(examples, lambda each: len(each.ids), BATCH_TOKENS, random)

    recipe.train(network, epoch, lambda batch: _loss(network, batch), options, rate=RATE)


def _example(passage: Marked, tokenizer: Tokenizer, random: Random) -> Example:
    encoding = tokenizer.encode(passage.text)
    owners = [role_at(passage, end) for _, end in encoding.offsets]
    actions = [marks if marks and role >= Role.RULE else None for marks, role in owners]
    told = [marks if marks and role in (Role.DEED, Role.WHY) else None for marks, role in owners]
    unlabelled = [UNLABELLED] * len(owners)
    edges = [int(before != after) for before, after in pairwise([owners[0], *owners])]
    tokens = {
        "role": [int(role) for _, role in owners] if passage.marks else unlabelled,
        "edge": edges if passage.marks else unlabelled,
        "lesson": [int(bool(marks and marks.teaches)) for marks in actions],
        "kind": [RULE_KINDS.index(m.kind) if m and m.is_rule else UNLABELLED for m in actions],
        "result": [DEED_KINDS.index(m.kind) if m and not m.is_rule else UNLABELLED for m in told],
    }
    [mask] = tokenizer.encode("<mask>", add_special_tokens=False).ids
    ids = [mask if random.random() < MASKED_SHARE else token for token in encoding.ids]
    return Example(ids, int(holds_of(passage)), tokens)


def _loss(network: Tuned, batch: list[Example]) -> Tensor:
    vectors, present = network([each.ids for each in batch])
    means = (vectors * present[..., None]).sum(1) / present.sum(1, keepdim=True)
    holds = torch.tensor([each.holds for each in batch])
    losses = {"holds": cross_entropy(network.heads["holds"](means), holds, label_smoothing=0.02)}
    for name in batch[0].tokens:
        wanted = torch.tensor([label for each in batch for label in each.tokens[name]])
        known = wanted != UNLABELLED
        if known.any():
            logits = network.heads[name](vectors[present][known])
            losses[name] = (
                binary_cross_entropy_with_logits(logits[:, 0], wanted[known].float())
                if HEADS[name] == 1
                else cross_entropy(logits, wanted[known])
            )
    return sum(WEIGHTS[name] * loss for name, loss in losses.items())


if __name__ == "__main__":
    main()
