"""Tiny runs of the real recipe. They need the `train` extra."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from semantics.catalogue import ENCODER, TAGGER

pytestmark = pytest.mark.training

SMALL = replace(ENCODER, token_layers=2)


class Stopped(Exception):
    pass


def learn(output, stop_at=None):
    import torch

    from training import recipe
    from training.network import Tuned

    torch.manual_seed(0)
    network, seen = Tuned(SMALL, frozen_layers=1), []

    def loss(batch):
        if len(seen) == stop_at:
            raise Stopped
        seen.append(batch)
        return network([batch])[0][..., 0].mean()

    def epoch(random):
        return [random.sample(range(5, 900), 6) for _ in range(4)]

    recipe.train(network, epoch, loss, recipe.Options(output, epochs=2))
    return dict(np.load(output)), len(seen)


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("training.recipe.CHECKPOINT_SECONDS", 0)
    whole, _ = learn(tmp_path / "whole.npz")
    with pytest.raises(Stopped):
        learn(tmp_path / "resumed.npz", stop_at=5)

    resumed, steps = learn(tmp_path / "resumed.npz")

    assert steps == 3
    assert any(tensor.any() for name, tensor in whole.items() if name.endswith(".B"))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_the_readers_command_writes_weights_shaped_like_the_shipped_ones(tmp_path):
    output = tmp_path / "tagger.npz"
    options = ["--epochs", "1", "--steps", "2", "--output", output]

    subprocess.run([sys.executable, "-m", "training.reader", *options], check=True)

    shipped, trained = np.load(TAGGER.delta), np.load(output)
    assert {n: trained[n].shape for n in trained} == {n: shipped[n].shape for n in shipped}
