"""The private Ollama, for real. The tiny model proves the protocol, not the quality."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import reverse
from huggingface_hub import snapshot_download
from ollama import Client

from cognition.inference.backlog import backlog
from cognition.inference.language_model import choose_model, chosen, status
from cognition.inference.ollama.private import PrivateModel
from cognition.inference.ollama.prompts import json_prompt
from cognition.models import Heuristic, ModelCall, Run
from cognition.reports.invariants import broken_invariants
from cognition.tasks import install_ollama
from mindsite.private_ollama import OLLAMA, PrivateOllama
from semantics import gguf
from semantics import ollama as adapter
from semantics.catalogue import cache_folder
from semantics.errors import ModelUnavailable
from semantics.ollama import LanguageModel
from taxonomy.models import Link
from taxonomy.services.vocabulary import add_term
from tests.minds import OWNER, learn
from tests.site.minds import eventually

pytestmark = [pytest.mark.ollama, pytest.mark.django_db]

WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
NOTE = "Lent Dune to a colleague. Alas, it is still not back."
WET = {"type": "object", "properties": {"wet": {"type": "boolean"}}, "required": ["wet"]}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PrivateOllama, "store", tmp_path_factory.mktemp("store"))
        settings.PRIVATE_OLLAMA.install()
        yield settings.PRIVATE_OLLAMA
        settings.PRIVATE_OLLAMA.stop()


@pytest.fixture(scope="module")
def file(private, tmp_path_factory):
    """Ollama makes the GGUF of the published weights, once for all runs."""
    file = cache_folder() / "tests" / "Tiny.gguf"
    if not file.exists():
        folder = tmp_path_factory.mktemp("weights")
        wanted = {"allow_patterns": ["*.json", "*.safetensors"], "ignore_patterns": ["*/*"]}
        snapshot_download(WEIGHTS, local_dir=folder, **wanted)
        (folder / "Modelfile").write_text("FROM .")
        env = {**os.environ, "OLLAMA_HOST": private.start(), "HOME": str(folder)}
        subprocess.run(
            [OLLAMA.prefix / "bin/ollama", "create", "t"], cwd=folder, env=env, check=True
        )
        file.parent.mkdir(parents=True, exist_ok=True)
        largest = max((private.store / "blobs").iterdir(), key=lambda blob: blob.stat().st_size)
        Path(shutil.copy(largest, file.with_suffix(".part"))).rename(file)
    return file


@pytest.fixture(scope="module")
def tiny(file):
    """On one thread: several wait for each other without end on a busy machine."""
    model = PrivateModel("synthetic-mind/one-thread")
    model.create_from(file)
    with Client(model.address(), trust_env=False) as client:
        client.create(model.name, from_=model.name, parameters={"num_thread": 1})
    return model


@pytest.fixture
def model(tiny, monkeypatch):
    monkeypatch.setattr(adapter, "ANSWER_TOKENS", 20)
    choose_model(actor=OWNER, model=tiny.name)
    return chosen()


def processes(private):
    return [
        process
        for process in psutil.process_iter(["cwd"])
        if process.info["cwd"] == str(private.folder)
    ]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_installing_a_file_turns_it_on_behind_loopback(private, file, capsys):
    call_command("ollama", "--install", "--file", file)

    assert "synthetic-mind/tiny is ready" in capsys.readouterr().out
    sockets = [each for process in processes(private) for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert urlsplit(private.start()).port in {each.laddr.port for each in sockets}


def test_the_button_installs_the_default_model_once(private, file, lab, monkeypatch):
    weights = file.read_bytes()
    default = gguf.Published(
        "a/b", "c", "Default.gguf", len(weights), hashlib.sha256(weights).hexdigest()
    )
    monkeypatch.setattr(gguf, "DEFAULT_MODEL", default)
    fetches = []
    monkeypatch.setattr(
        gguf.Published,
        "_fetch_rest",
        lambda _, to, watcher: fetches.append(to.write_bytes(weights)),
    )

    install_ollama("owner")
    install_ollama("owner")

    assert "synthetic-mind/default is ready" in lab.get(reverse("ollama-status")).text
    assert (len(fetches), list(private.folder.glob("*.gguf"))) == (1, [])
    assert {run.status for run in Run.objects.all()} == {"done"}


def test_a_cut_file_is_refused_and_the_choice_stays(model, file, tmp_path):
    (tmp_path / "cut.gguf").write_bytes(file.read_bytes()[:100_000])

    with pytest.raises(CommandError, match="refused"):
        call_command("ollama", "--install", "--file", tmp_path / "cut.gguf")

    assert chosen() == model


def test_an_answer_keeps_to_the_schema(model):
    answer = model.ask("Answer in JSON.", "Is water wet?", WET)

    assert json.loads(answer.text).keys() == {"wet"}
    assert (answer.cut, len(model.digest)) == (False, 64)


def test_a_missing_model_says_how_to_get_it(private):
    with pytest.raises(ModelUnavailable, match="ollama pull absent"):
        LanguageModel("absent", private.start()).ask("Answer.", "Hello?")


def test_the_pass_reads_a_thought_and_its_calls_reach_the_lab(model, lab):
    run = learn(NOTE).run

    wording, filing = ModelCall.objects.order_by("id")
    assert (run.error, backlog(), broken_invariants()) == ("", 0, [])
    assert (wording.digest, '"identity"' in filing.answer) == (model.digest, True)
    assert Heuristic.objects.filter(active=True).count() == 1
    assert "Lent Dune" in lab.get(reverse("model-call", args=[wording.pk])).text


def test_a_facet_that_the_model_names_is_suggested_in_the_lab(model, lab, monkeypatch):
    add_term(actor=OWNER, kind="concept", name="overtrust")
    # The schema leaves the tiny model no other answer.
    only = {"type": "array", "minItems": 1, "maxItems": 1, "items": {"enum": ["overtrust"]}}
    prompt = json_prompt("filing", "Answer in JSON.", identity=only)
    monkeypatch.setattr("cognition.inference.ollama.filing.PROMPT", prompt)

    [pk] = learn("If it rains, take the car.").rule_ids

    assert Link.objects.get(target__name="overtrust").status == "suggested"
    assert "overtrust" in lab.get(reverse("rule", args=[pk])).text


def test_a_cut_answer_leaves_a_fallback_in_the_lab(model, lab, monkeypatch):
    monkeypatch.setattr(adapter, "ANSWER_TOKENS", 2)

    learn("Lent a book to a colleague. Hmm, it is not back.")
    [pk] = learn("Lent a book to a friend. Hmm, it is not back.").rule_ids

    assert Heuristic.objects.get(pk=pk).origin == "fallback"
    assert "Lent a book to a friend" in lab.get(reverse("rule", args=[pk])).text


def test_a_killed_server_comes_back_and_leaves_no_runner_behind(private, model):
    model.ask("Answer in JSON.", "Is water wet?", WET)
    before = processes(private)
    [server] = [process for process in before if "serve" in process.cmdline()]
    assert len(before) > 1
    port = urlsplit(private.start()).port

    server.kill()
    eventually(lambda: not _listens(port))

    assert status().ready
    assert not set(before) & set(processes(private))


def test_stop_ends_it_and_infer_starts_it_only_for_a_question(private, model, capsys):
    private.start()

    call_command("stop")
    learn("Walked to the shop.")

    assert "The private Ollama has stopped" in capsys.readouterr().out
    assert processes(private) == []
    assert (learn(NOTE).run.error, bool(processes(private))) == ("", True)
