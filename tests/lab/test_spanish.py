"""The Spanish catalogue. When one of these fails, `make messages` is the way to mend it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.urls import reverse

from cognition.inference.language_model import choose_model
from tests.inference.ollama.scripted import scripted_ollama
from tests.minds import OWNER, rule

ROOT = Path(__file__).parents[2]
CATALOGUE = Path("locale/es/LC_MESSAGES/django.po")
SOURCES = ("cognition", "locale", "mindbase", "mindsite", "semantics", "taxonomy", "templates")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(ROOT / CATALOGUE))


def translations(entries):
    return {
        (entry.msgctxt, entry.msgid): list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in entries
        if not entry.obsolete
    }


def placeholders(text):
    return set(re.findall(r"%\(\w+\)[\w.]*?[sdf]", text))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_the_catalogue_holds_exactly_the_messages_of_the_source(catalogue, tmp_path):
    for folder in SOURCES:
        skipped = shutil.ignore_patterns("__pycache__", "*.npz")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
    extraction = [sys.executable, "-m", "django", "makemessages", "--all"]
    subprocess.run(extraction, cwd=tmp_path, check=True, capture_output=True)
    fresh = polib.pofile(str(tmp_path / CATALOGUE))
    assert set(translations(fresh)) == set(translations(catalogue))


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_translation_keeps_its_placeholders(catalogue):
    for entry in catalogue:
        forms = entry.msgstr_plural.values() or [entry.msgstr]
        for english, spanish in zip((entry.msgid, entry.msgid_plural), forms, strict=False):
            assert placeholders(spanish) == placeholders(english), english


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(str((ROOT / CATALOGUE).with_suffix(".mo")))
    assert translations(compiled) == translations(catalogue)


def test_a_spanish_browser_gets_spanish_pages_with_numbers_that_html_can_read(lab):
    rule()
    page = lab.get(reverse("rules"), headers={"Accept-Language": "es-MX"}).text
    assert "Escribir una regla" in page
    assert '<progress value="0.6" aria-hidden="true"></progress>0,60' in page
    dashboard = lab.get(reverse("dashboard"), headers={"Accept-Language": "es"}).text
    assert "confidence=0.6&amp;utility=0.5" in dashboard
    assert not re.search(r' (c?[xy][12]?|r)="\d+,', dashboard)


def test_starter_names_the_admin_and_a_models_error_are_in_spanish(lab):
    def spanish(method, address, **sent):
        return getattr(lab, method)(address, sent, headers={"Accept-Language": "es"}).text

    made = rule()
    assert "Sin proyecto" in spanish("get", reverse("rule", args=[made.pk]))
    assert "Aprendizaje" in spanish("get", reverse("export"))
    assert "Versión anterior" in spanish("get", f"/admin/cognition/heuristic/{made.pk}/change/")
    with scripted_ollama() as server:
        choose_model(actor=OWNER, model="absent", url=server.url)
        assert "Ollama no tiene el modelo absent" in spanish("get", reverse("ollama-status"))
