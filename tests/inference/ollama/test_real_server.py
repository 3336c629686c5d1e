"""The adapter against a real Ollama. The tiny model proves the protocol, not the quality."""

import asyncio
import os
import socket
import subprocess
import time

import pytest
from huggingface_hub import snapshot_download

from cognition.inference.backlog import backlog
from cognition.inference.language_model import choose_model, status
from cognition.inference.ollama import facets
from cognition.models import ModelCall
from cognition.reports.invariants import broken_invariants
from mindsite.cluster.programs import install_packages
from semantics import ollama as adapter
from semantics.catalogue import cache_folder
from semantics.errors import ModelUnavailable
from semantics.ollama import LanguageModel
from tests.minds import OWNER, learn

pytestmark = pytest.mark.ollama

WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODELFILE = '''FROM {weights}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


def program():
    prefix = cache_folder().parent / "ollama-for-tests"
    if not (prefix / "complete").exists():
        asyncio.run(
            install_packages(["ollama >=0.12 cpu*"], prefix, prefix.with_suffix(".downloads"))
        )
        (prefix / "complete").touch()
    return prefix / "bin" / "ollama"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    home, ollama = tmp_path_factory.mktemp("ollama"), program()
    weights = snapshot_download(
        WEIGHTS,
        allow_patterns=["*.json", "*.safetensors"],
        ignore_patterns=["*/*"],
        local_dir=home / "weights",
    )
    (home / "Modelfile").write_text(MODELFILE.format(weights=weights))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    env = {**os.environ, "HOME": str(home), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    with (
        (home / "log").open("w") as log,
        subprocess.Popen([ollama, "serve"], env=env, stdout=log, stderr=log) as server,
    ):
        try:
            for _ in range(300):
                if not subprocess.run([ollama, "list"], env=env, capture_output=True).returncode:
                    break
                time.sleep(0.1)
            subprocess.run([ollama, "create", "tiny"], cwd=home, env=env, check=True)
            yield LanguageModel("tiny", f"http://{address}", timeout=300)
        finally:
            server.terminate()


def test_an_answer_keeps_to_the_schema(model):
    schema = {"type": "object", "properties": {"wet": {"type": "boolean"}}, "required": ["wet"]}

    answer = model.ask("Answer in JSON.", "Is water wet?", schema)

    assert "".join(answer.text.split()) in ('{"wet":true}', '{"wet":false}')
    assert (answer.cut, len(model.digest)) == (False, 64)


def test_an_answer_that_runs_out_of_room_is_marked_cut(model, monkeypatch):
    monkeypatch.setattr(adapter, "ANSWER_TOKENS", 3)

    assert model.ask("Answer in JSON.", "The oven broke.", facets.PROMPT.schema).cut


def test_a_missing_model_says_how_to_get_it(model):
    with pytest.raises(ModelUnavailable, match="ollama pull absent"):
        LanguageModel("absent", model.url).ask("Answer.", "Hello?", {"type": "object"})


@pytest.mark.django_db
def test_the_pass_reads_a_thought_and_records_the_call(model, settings):
    settings.OLLAMA_TIMEOUT = model.timeout
    choose_model(actor=OWNER, model=model.name, url=model.url)
    assert status().ready

    run = learn("Lent Dune to a colleague in March and it is still not back.").run

    call = ModelCall.objects.earliest("id")
    assert (run.error, backlog(), broken_invariants()) == ("", 0, [])
    assert call.digest == model.digest
    assert '"rules"' in call.answer
