"""The first download and preparation of a model, killed. A stand-in hub serves the real files."""

import filecmp
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from semantics.catalogue import ENCODER
from semantics.prepare import download, prepare
from tests.site.minds import MANAGE, eventually

PREPARE = "from semantics import catalogue, prepare; prepare.prepare(catalogue.ENCODER)"
PART = 30 * 1024**2


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        file = self.server.files.get(Path(self.path).name)
        self.send_response(200 if file else 404)
        self.send_header("X-Repo-Commit", ENCODER.revision)
        self.send_header("ETag", sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", file.stat().st_size if file else 0)
        self.end_headers()
        return file

    def do_GET(self):
        if file := self.do_HEAD():
            with suppress(ConnectionError), file.open("rb") as content:
                self.wfile.write(content.read(PART))
                self.server.going_on.wait()
                shutil.copyfileobj(content, self.wfile)

    def log_message(self, *args):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        names = ("model.safetensors", "tokenizer.json")
        server.files = {name: download(ENCODER, name) for name in names}
        server.going_on = threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.going_on.set()
        server.shutdown()


@pytest.fixture
def caches(tmp_path):
    yield tmp_path / "caches"
    # Most of a gigabyte, which pytest would keep for three runs.
    shutil.rmtree(tmp_path / "caches", ignore_errors=True)


def test_a_model_killed_in_its_download_and_its_preparation_comes_out_the_same(hub, caches):
    prepared = caches / "mind" / ENCODER.folder.name
    environment = os.environ | {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(caches / "hub"),
        "HF_HUB_CACHE": str(caches / "hub"),
        "HF_HUB_OFFLINE": "0",
        "NO_PROXY": "127.0.0.1",
        "MIND_CACHE": str(prepared.parent),
    }

    def start():
        return subprocess.Popen([sys.executable, "-c", PREPARE], cwd=MANAGE.parent, env=environment)

    def partly_downloaded():
        return [part for part in caches.rglob("*.incomplete") if part.stat().st_size]

    for moment in (partly_downloaded, (prepared / ENCODER.tokenizer_file.name).exists):
        with start() as process:
            eventually(moment)
            process.kill()
        assert not (prepared / ENCODER.graph_file.name).exists()
        hub.going_on.set()
    assert start().wait() == 0

    prepare(ENCODER)
    for file in (ENCODER.graph_file, ENCODER.embeddings_file, ENCODER.tokenizer_file):
        assert filecmp.cmp(file, prepared / file.name, shallow=False)
