import signal
import socket

import httpx
import pytest

from tests.site.minds import eventually, read_until_address


@pytest.fixture
def browser():
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def start_lab(external, tmp_path):
    """With no model cached, and no way to download one."""
    offline = {"MIND_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    return lambda: external.running("lab", "--port=0", "--no-browser", **offline)


def workers(mind):
    return mind.sql("SELECT id FROM procrastinate_workers")


def test_the_lab_opens_signed_in_without_its_models_and_closes_on_ctrl_c(
    external, start_lab, browser
):
    with start_lab() as lab:
        printed, link = read_until_address(lab)
        assert "could not be downloaded" in printed
        assert "Traceback" not in printed
        page = browser.get(link)
        assert (page.status_code, page.url.path) == (200, "/lab/")

        browser.cookies.clear()
        assert browser.get(external.run("link")).url.path == "/lab/"

        too_large = browser.post(page.url.join("/thought"), json={"content": "x" * 10_000_000})
        assert too_large.status_code == 413

        eventually(lambda: workers(external))
        lab.send_signal(signal.SIGINT)
        assert lab.wait(60) == 0
        assert lab.stdout.read() == ""
    assert not workers(external)


def test_a_killed_lab_leaves_no_worker_and_its_sign_in_lasts(external, start_lab, browser):
    with start_lab() as lab:
        browser.get(read_until_address(lab)[1])
        eventually(lambda: workers(external))
    eventually(lambda: not workers(external))
    with start_lab() as lab:
        address = httpx.URL(read_until_address(lab)[1])
        assert browser.get(address.join("/")).url.path == "/lab/"


def test_a_port_in_use_is_named(external):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in external.refusal("lab", f"--port={port}")


def test_a_stopped_database_is_a_503_until_it_is_back(private, browser):
    browser.headers["Authorization"] = f"Bearer {private.run('token')}"
    with private.running("serve", "--port=0") as server:
        document = read_until_address(server)[1] + "/openapi.json"
        private.cluster.stop()
        answer = browser.get(document)
        assert answer.status_code == 503
        assert "database" in answer.json()["detail"]
        private.cluster.start()
        assert browser.get(document).status_code == 200
