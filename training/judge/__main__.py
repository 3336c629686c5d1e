"""Train the rule judge. With --data, it also learns from Moral Stories."""

from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from cognition.domain.stance import Stance
from semantics.catalogue import JUDGE, RULE_JUDGE
from semantics.prepare import download
from semantics.weights import Weights
from training import recipe
from training.consult import corpus
from training.judge.examples import Example
from training.judge.lives import Diary, lives
from training.judge.people import Person
from training.judge.rules import Rules
from training.judge.situations import Situations
from training.judge.stories import Stories
from training.network import Tuned, tokenizer_of

EPOCHS = 1
RATE = 6e-4
BATCH_TOKENS = 900
LONGEST = 96
SMOOTHING = 0.02
FIRST_GUESS = ((0.5, 0, 0), (0, 0.5, 0), (0, 0, 0.5), (0.25, -0.5, 0.25))
"""Each stance, then whether the rule applies, as a blend of the stock judge's answers. That one
is far too sure of itself on rules, hence the halves."""

Batch = list[tuple[list[int], Example]]


class Network(Tuned):
    def __init__(self) -> None:
        stock = Weights(download(JUDGE, "model.safetensors"))
        classifier = nn.Linear(stock["classifier.weight"].shape[1], len(FIRST_GUESS))
        for name, parameter in classifier.named_parameters("classifier"):
            parameter.data = torch.tensor(FIRST_GUESS) @ torch.from_numpy(stock[name])
        super().__init__(JUDGE, {"classifier": classifier}, frozen_layers=4)
        self.pooler = [torch.from_numpy(stock[f"pooler.dense.{n}"]) for n in ("weight", "bias")]

    def loss(self, batch: Batch) -> Tensor:
        vectors, _ = self([ids for ids, _ in batch])
        pooled = functional.gelu(functional.linear(vectors[:, 0], *self.pooler))
        logits = self.heads["classifier"](pooled)
        chances, applies = logits[:, : len(Stance)].log_softmax(-1), logits[:, len(Stance)]
        allowed = torch.tensor([[each in e.stances for each in Stance] for _, e in batch])
        missed = -chances.masked_fill(~allowed, -torch.inf).logsumexp(-1)
        missed -= SMOOTHING * chances.mean(-1) * ~allowed.all(-1)
        known = torch.tensor([e.applies is not None for _, e in batch])
        wanted = torch.tensor([1 - SMOOTHING if e.applies else SMOOTHING for _, e in batch])
        misapplied = functional.binary_cross_entropy_with_logits(applies, wanted, known.float())
        error: Tensor = missed.mean() + misapplied
        return error


def main() -> None:
    options = recipe.start(__doc__, output=RULE_JUDGE.delta, epochs=EPOCHS)
    sources: list[Rules | Situations | Diary | Person | Stories] = [Rules(), Situations()]
    sources += map(Diary, lives(held_back=False))
    sources += map(Person, corpus.people(held_back=False))
    sources += [Stories(options.data)] if options.data else []
    tokenizer = tokenizer_of(JUDGE)

    def epoch(random: Random) -> list[Batch]:
        examples = dict.fromkeys(each for source in sources for each in source.draw(random))
        rows = [(tokenizer.encode(each.text, each.rule).ids, each) for each in examples]
        short = [row for row in rows if len(row[0]) <= LONGEST]
        return recipe.by_length(short, lambda row: len(row[0]), BATCH_TOKENS, random)

    network = Network()
    recipe.train(network, epoch, network.loss, options, rate=RATE, head_rate=RATE)


if __name__ == "__main__":
    main()
