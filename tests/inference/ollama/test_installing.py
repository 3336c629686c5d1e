"""The download and what is said before it, against a hub on loopback."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from cognition.inference.language_model import choose_model, chosen, status
from cognition.reports.activity import activity
from mindsite.cluster import programs
from semantics.errors import ModelUnavailable
from semantics.gguf import Published
from tests.minds import OWNER

WEIGHTS = b"GGUF" + bytes(range(256)) * 100
MODEL = Published(
    "someone/model", "abc", "m.gguf", len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest()
)


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers["Range"][6:-1]) if server.resumes else 0
        server.asked.append((self.path, start))
        self.send_response(206 if server.resumes else 200)
        self.send_header("Content-Length", str(len(WEIGHTS) - start))
        self.end_headers()
        self.wfile.write(WEIGHTS[start : server.breaks.pop() if server.breaks else None])

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.breaks, server.resumes = [], [], True
        template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/{{revision}}/{{filename}}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def nothing_installed(db, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "programs_cache", lambda: tmp_path)
    return tmp_path


@pytest.mark.parametrize(("resumes", "start"), [(True, 9000), (False, 0)])
def test_a_broken_download_goes_on_where_it_stopped(hub, tmp_path, resumes, start):
    hub.breaks, hub.resumes, told = [9000], resumes, []
    with pytest.raises(ModelUnavailable, match="install again"):
        MODEL.download(tmp_path, told.append)

    assert MODEL.download(tmp_path, told.append).read_bytes() == WEIGHTS
    assert hub.asked[-1] == ("/someone/model/abc/m.gguf", start)
    assert told[-1] == len(WEIGHTS)


def test_other_bytes_than_the_pinned_ones_are_thrown_away(hub, tmp_path):
    with pytest.raises(ModelUnavailable, match="damaged"):
        replace(MODEL, sha256="0" * 64).download(tmp_path, print)

    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["absent.gguf", "notes.md", "."])
def test_a_file_that_is_no_model_installs_nothing(nothing_installed, name):
    (nothing_installed / "notes.md").write_text("Dear diary")

    with pytest.raises(CommandError, match="not a GGUF"):
        call_command("ollama", "--install", "--file", nothing_installed / name)

    assert (chosen(), (nothing_installed / "ollama").exists()) == (None, False)


def test_the_size_and_a_running_ollama_come_first_and_no_is_no(
    nothing_installed, server, monkeypatch, capsys
):
    choose_model(actor=OWNER, model="", url=server.url)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: "n")

    with pytest.raises(CommandError, match="Nothing was installed"):
        call_command("ollama", "--install")

    said = capsys.readouterr().out
    assert said.index("already run Ollama, with scripted") < said.index(" MB.")
    assert list(nothing_installed.iterdir()) == []


def test_a_mind_restored_elsewhere_downloads_nothing_unasked(nothing_installed):
    choose_model(actor=OWNER, model="synthetic-mind/any")

    assert "run `mind ollama --install`" in status().message
    assert list(nothing_installed.iterdir()) == []


def test_the_button_says_the_size_and_queues_one_installation(nothing_installed, lab):
    assert " MB)</button>" in lab.get(reverse("settings")).text

    for _ in range(2):
        lab.post(reverse("settings"), {"install": "yes"})

    assert activity().jobs == 1


def test_the_button_offers_a_running_ollama_first(nothing_installed, lab, server):
    choose_model(actor=OWNER, model="", url=server.url)

    page = lab.post(reverse("settings"), {"install": "yes"}, follow=True)
    assert ("You already run Ollama" in page.text, activity().jobs) == (True, 0)

    lab.post(reverse("settings"), {"install": "anyway"})
    assert activity().jobs == 1
