import zipfile

import httpx
from hatchling.builders.wheel import WheelBuilder

from tests.site.minds import MANAGE, read_until_address

HEAVY = {"huggingface_hub", "ollama", "onnx", "onnxruntime", "rattler", "tokenizers", "waitress"}


def test_the_wheel_works_away_from_the_checkout(external, tmp_path):
    (wheel,) = WheelBuilder(str(MANAGE.parent)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    installed = tmp_path / "site packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    script = installed / "mind"
    script.write_text("from mindsite.cli import main; main()")
    assets = installed / "mindsite" / "assets"

    with external.running("diffsettings", script=script) as shown:
        assert f"EXAMPLES_DIR = {assets / 'examples'!r}" in shown.stdout.read()
    assert list((assets / "examples").rglob("*.md"))
    with external.running("serve", "--port=0", script=script) as server:
        site = read_until_address(server)[1]
        for path in ("/lab/sign-in/", "/static/lab.css", "/static/admin/css/base.css"):
            assert httpx.get(site + path, trust_env=False, timeout=60).status_code == 200
        spanish = {"Accept-Language": "es"}
        page = httpx.get(f"{site}/lab/sign-in/", headers=spanish, trust_env=False, timeout=60)
        assert "in a terminal" not in page.text


def test_a_terminal_that_lacks_a_character_still_gets_its_answer(external):
    external.run("token", "--name=año")
    assert r"a\xf1o" in external.run("token", "--list", PYTHONIOENCODING="ascii")


def test_infer_with_nothing_to_do_imports_nothing_heavy(external):
    traced = external.attempt("infer", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in traced.stderr.splitlines()}
    assert traced.returncode == 0
    assert "psycopg" in imported
    assert imported & HEAVY == set()
