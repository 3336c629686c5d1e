"""Train the rule tagger and write its weights into the package. Needs torch and transformers."""

import argparse
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from cognition.inference.reader.labels import Kind, Role, Tagged
from semantics.catalogue import TAGGER, TAGGER_DELTA
from semantics.prepare import download
from training.extractor.augment import Augmenter
from training.extractor.examples import Example, load_examples
from training.extractor.network import Tagger, average

RUNS = 2
"""From one start, in different orders. Their average is steadier than either."""
BATCH = 32
LEARNING_RATE = 1e-3
MASKED_SHARE = 0.03
ROLE_WEIGHT = 4.0
UNLABELLED = -100

Encoded = tuple[Tensor, Tensor, Kind]
"""Token ids, the role of each token, and the kind of the sentence."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.extractor", description=__doc__)
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args()
    examples = [each for each in load_examples() if not each.is_development]
    deltas = [train(examples, options.epochs, Random(seed)).delta() for seed in range(RUNS)]
    np.savez(TAGGER_DELTA, allow_pickle=False, **average(deltas))


def train(examples: Sequence[Example], epochs: int, random: Random) -> Tagger:
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(str(download(TAGGER, "tokenizer.json")))
    tokenizer.no_padding()
    [mask_id] = tokenizer.encode("[MASK]", add_special_tokens=False).ids
    augmenter, tagger = Augmenter(examples, random), Tagger()
    learnt = [parameter for parameter in tagger.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(learnt, LEARNING_RATE, weight_decay=0.05, fused=True)
    steps = epochs * -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.06 * steps), 1 - step / steps)
    )
    for epoch in range(1, epochs + 1):
        encoded = [_encode(tokenizer, augmenter.vary(example).tagged()) for example in examples]
        losses = []
        for batch in _batches(encoded, random):
            loss = _loss(tagger, batch, mask_id)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(learnt, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
        print(f"epoch {epoch}: loss {np.mean(losses):.3f}", flush=True)
    return tagger


def _encode(tokenizer: Tokenizer, sentence: Tagged) -> Encoded:
    """Roles are learnt from rules only, so that they mean "if this is a rule, its parts are"."""
    encoding = tokenizer.encode(sentence.text)
    roles = [
        next((span.role for span in sentence.spans if span.start < end <= span.end), Role.OUTSIDE)
        if sentence.spans and sentence.text[start:end].strip()
        else UNLABELLED
        for start, end in encoding.offsets
    ]
    return torch.tensor(encoding.ids), torch.tensor(roles), sentence.kind


def _batches(encoded: list[Encoded], random: Random) -> list[list[Encoded]]:
    """Sentences of about one length share a batch, so little work goes to padding."""
    ordered = sorted(encoded, key=lambda each: len(each[0]) + 3 * random.random())
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    random.shuffle(batches)
    return batches


def _loss(tagger: Tagger, batch: list[Encoded], mask_id: int) -> Tensor:
    tokens, roles, kinds = map(list, zip(*batch, strict=True))
    ids = pad_sequence(tokens, batch_first=True)
    present = pad_sequence([torch.ones_like(each) for each in tokens], batch_first=True)
    ids = ids.masked_fill(torch.rand(ids.shape) < MASKED_SHARE, mask_id)
    kind_logits, role_logits = tagger(ids, present)
    wanted = pad_sequence(roles, batch_first=True, padding_value=UNLABELLED)
    role_loss = cross_entropy(role_logits.transpose(1, 2), wanted, reduction="sum") / present.sum()
    kind_loss = cross_entropy(kind_logits, torch.tensor(kinds), label_smoothing=0.02)
    return kind_loss + ROLE_WEIGHT * role_loss


if __name__ == "__main__":
    main()
