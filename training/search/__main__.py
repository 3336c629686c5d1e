"""Tune the search encoder, so that a question lies near the rules and passages that answer it."""

from functools import partial
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor

from semantics.catalogue import SEARCH_ENCODER
from training import recipe
from training.network import Tuned, tokenizer_of
from training.search.examples import Batch, epoch

RATE = 6e-4
FROZEN_LAYERS = 8
TEMPERATURE = 0.025
BAR = 0.8
"""Answers are drawn above this cosine and the rest below it, so that a cosine can mean "none"."""
TOKENS_AT_ONCE = 512

Texts = list[tuple[int, str]]
"""Each with the number of its topic."""


def main() -> None:
    options = recipe.start(__doc__, output=SEARCH_ENCODER.delta, epochs=1)
    if options.data is None:
        raise SystemExit("Give the folder of public data with --data.")
    network = Tuned(SEARCH_ENCODER, frozen_layers=FROZEN_LAYERS)
    # On a processor, the fused kernel's backward pass is the slower one for short texts.
    network.base.set_attn_implementation("eager")
    loss = partial(_loss, network, tokenizer_of(SEARCH_ENCODER))
    recipe.train(network, partial(epoch, options.data), loss, options, rate=RATE)


def _loss(network: Tuned, tokenizer: Tokenizer, batch: Batch) -> Tensor:
    questions, rules, passages = (
        [(number, text) for number, topic in enumerate(batch) for text in getattr(topic, kind)]
        for kind in ("questions", "rules", "passages")
    )
    vectors = _encode(network, tokenizer, [text for _, text in questions + rules + passages])
    tasks = [(questions, rules, 1.0), (questions, passages, 1.0), (passages, rules, 0.3)]
    losses = [
        weight * _picking(batch, vectors, asking, offered)
        for asking, offered, weight in tasks
        if asking and offered
    ]
    return torch.stack(losses).sum()


def _encode(network: Tuned, tokenizer: Tokenizer, texts: list[str]) -> dict[str, Tensor]:
    ids = {text: tokenizer.encode(text).ids for text in texts}
    vectors: dict[str, Tensor] = {}
    for alike in recipe.by_length(list(ids), lambda t: len(ids[t]), TOKENS_AT_ONCE, Random(0)):
        tokens, _ = network([ids[text] for text in alike])
        vectors.update(zip(alike, torch.nn.functional.normalize(tokens[:, 0]), strict=True))
    return vectors


def _picking(batch: Batch, vectors: dict[str, Tensor], asking: Texts, offered: Texts) -> Tensor:
    """Each right text must beat the wrong ones and the bar, and the bar must beat the wrong."""
    rows, columns = (torch.stack([vectors[text] for _, text in side]) for side in (asking, offered))
    logits = (rows @ columns.T - BAR) / TEMPERATURE
    family = [topic.family or str(number) for number, topic in enumerate(batch)]
    right = torch.tensor([[a == b for b, _ in offered] for a, _ in asking])
    akin = torch.tensor([[family[a] == family[b] for b, _ in offered] for a, _ in asking])
    bar = torch.zeros(len(asking), 1)
    rivals = torch.cat([logits.masked_fill(akin, -torch.inf), bar], 1).logsumexp(1, keepdim=True)
    missed = torch.nn.functional.softplus(rivals - logits)[right]
    return missed.sum() / max(1, len(missed)) + 0.3 * rivals.mean()


if __name__ == "__main__":
    main()
