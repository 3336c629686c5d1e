import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import huggingface_hub
import numpy as np
import pytest
from django.core.management import CommandError, call_command
from safetensors.numpy import save_file

from semantics import bert, prepare, session, unused
from semantics.catalogue import ENCODER
from semantics.errors import ModelUnavailable
from semantics.network import load
from semantics.weights import Weights

TOKENIZER = '{"model": {"vocab": [["<unk>", 0]], "unk_id": 0}}'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "model cache"
    monkeypatch.setenv("MIND_CACHE", str(folder))
    return folder


@pytest.fixture
def small_model(cache, tmp_path, monkeypatch):
    """A stand-in for the hub and the graph. Gives the list of builds."""
    save_file({"word_embeddings.weight": np.ones((2, 2))}, tmp_path / "model.safetensors")
    (tmp_path / "tokenizer.json").write_text(TOKENIZER)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, name, **__: tmp_path / name)
    builds = []
    monkeypatch.setattr(bert, "build", lambda _, spec: builds.append(spec) or b"graph")
    monkeypatch.setattr(session, "pack", pack_as_it_is)
    return builds


def pack_as_it_is(graph, spec, saved_as):
    spec.weights_file.touch()
    saved_as.write_bytes(graph)


def fail(error):
    def raising(*_, **__):
        raise error

    return raising


def test_a_failed_download_is_one_sentence(cache, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail(ConnectionError("one\ntwo")))
    with pytest.raises(ModelUnavailable, match=r"^The encoder .* could not be downloaded .*\.$"):
        prepare.prepare_models()
    assert not prepare.models_ready()


def test_a_cache_that_cannot_be_written_names_the_setting(cache):
    cache.write_text("a file in the way")
    with pytest.raises(ModelUnavailable, match="MIND_CACHE"):
        prepare.prepare(ENCODER)


def test_a_full_disk_leaves_no_half_written_model(small_model, monkeypatch):
    monkeypatch.setattr(bert, "build", fail(OSError(28, "No space left on device")))
    with pytest.raises(ModelUnavailable, match="No space left"):
        prepare.prepare(ENCODER)
    assert not ENCODER.is_ready()
    assert not (ENCODER.folder / "draft").exists()


def test_the_draft_of_a_killed_run_is_overwritten(small_model):
    ENCODER.folder.mkdir(parents=True)
    (ENCODER.folder / "draft").write_bytes(b"half" * 100)
    prepare.prepare(ENCODER)
    assert json.loads(ENCODER.tokenizer_file.read_text())["model"]["unk_id"] == 0
    assert ENCODER.graph_file.read_bytes() == b"graph"


def test_simultaneous_first_uses_build_once(small_model):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(prepare.prepare, [ENCODER] * 4))
    assert small_model == [ENCODER]


def test_a_prepared_model_needs_no_network(small_model, monkeypatch):
    prepare.prepare(ENCODER)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail(ConnectionError()))
    prepare.prepare(ENCODER)
    assert ENCODER.is_ready()


def test_lost_weights_are_made_again(small_model):
    prepare.prepare(ENCODER)
    ENCODER.weights_file.unlink()
    prepare.prepare(ENCODER)
    assert ENCODER.is_ready()
    assert small_model == [ENCODER] * 2


def test_a_damaged_model_says_what_to_delete(small_model):
    with pytest.raises(ModelUnavailable, match=r"model cache.*delete that folder"):
        load(replace(ENCODER, name="damaged encoder"))


def test_a_delta_adds_to_or_replaces_the_published_weights(tmp_path):
    save_file({name: np.ones((2, 2)) for name in "wxyz"}, tmp_path / "model")
    changes = {"w.A": [[1, 2]], "w.B": [[1], [3]], "x.delta": np.eye(2), "y": [7]}
    np.savez(tmp_path / "delta.npz", **changes)
    weights = Weights(tmp_path / "model", tmp_path / "delta.npz")
    assert [weights[name].tolist() for name in "wxyz"] == [
        [[2, 3], [4, 7]],
        [[2, 1], [1, 2]],
        [7],
        [[1, 1], [1, 1]],
    ]


def test_another_delta_is_another_model(tmp_path):
    specs = [ENCODER]
    for name in "ab":
        (tmp_path / name).write_text(name)
        specs.append(replace(ENCODER, delta=tmp_path / name))
    assert len({spec.identity for spec in specs}) == len({spec.graph_file for spec in specs}) == 3


@pytest.fixture
def older_release(small_model, cache, monkeypatch):
    """It left a variant of today's one model, and another model."""
    for module in (prepare, unused):
        monkeypatch.setattr(module, "MODELS", (ENCODER,))
    older = replace(ENCODER, token_layers=3), replace(ENCODER, revision="0" * 40)
    for spec in older:
        prepare.prepare(spec)
    return older


def test_the_command_removes_older_models_and_nothing_else(older_release, cache):
    theirs = [cache / "theirs" / name for name in ("lock", "tokenizer.json")]
    theirs += [cache / "probe.onnx", ENCODER.folder / "notes.txt"]
    (cache / "theirs").mkdir()
    for file in theirs:
        file.touch()
    prepare.prepare_models()
    assert all(spec.is_ready() for spec in older_release)
    call_command("prepare")
    left = {file for file in cache.rglob("*") if file.is_file()}
    assert left == {*ENCODER.files, ENCODER.folder / "lock", *theirs}
    assert not older_release[1].folder.exists()


def test_older_models_stay_until_the_new_ones_are_ready(older_release, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fail(ConnectionError()))
    with pytest.raises(CommandError):
        call_command("prepare")
    assert all(spec.is_ready() for spec in older_release)
