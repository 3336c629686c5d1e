"""The Spanish catalogue. When one of these fails, `make messages` is the way to mend it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets
from django.urls import reverse
from django.utils import translation
from django.utils.functional import Promise

from cognition.inference.language_model import choose_model
from cognition.models import Mode, Run
from mindbase.stored_messages import in_readers_language
from tests.inference.ollama.scripted import scripted_ollama
from tests.minds import OWNER, rule
from tests.taxonomy.making import term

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


def test_every_stored_sentence_is_recognised_whatever_its_values(catalogue):
    sentences = [e for e in catalogue if e.msgid.endswith(".") and not e.msgid_plural]
    assert len(sentences) > 100
    with translation.override("es"):
        for entry in sentences:
            values = dict.fromkeys(re.findall(r"%\((\w+)\)", entry.msgid), 7)
            english, spanish = (t % values if values else t for t in (entry.msgid, entry.msgstr))
            assert in_readers_language(f"a.md: {english}") == f"a.md: {spanish}"
        assert in_readers_language("out of memory") == "out of memory"


def test_the_cause_of_a_run_is_read_in_spanish_and_stays_stored_in_english(lab):
    cause = "a.csv: Line 3: The text is empty.\nOllama gave no answer within 9 seconds."
    run = Run.objects.create(kind="import", status="failed", backend=0, error=cause)
    for address in (reverse("runs"), f"/admin/cognition/run/{run.pk}/change/"):
        page = lab.get(address, headers={"Accept-Language": "es"}).text
        assert "a.csv: Línea 3: El texto está vacío." in page
        assert "9 segundos" in page
        assert "Ollama gave no answer" in lab.get(address).text


def test_the_admin_titles_modes_and_starter_terms_in_spanish(lab):
    pages = {
        f"cognition/mode/{Mode.objects.get(name='values').pk}": "Valores",
        f"taxonomy/domain/{term('Money', 'domain').pk}": "Dinero",
    }
    for address, title in pages.items():
        page = lab.get(f"/admin/{address}/change/", headers={"Accept-Language": "es"})
        assert f"<h2>{title}</h2>" in page.text


def test_every_field_that_the_admin_shows_has_a_name_to_translate(lab):
    request = lab.get("/admin/").wsgi_request
    unnamed = [
        str(field)
        for model, pages in admin.site._registry.items()
        if pages.has_module_permission(request)
        for field in model._meta.fields
        if field.name in flatten_fieldsets(pages.get_fieldsets(request, model()))
        if not field.primary_key
        if not isinstance(field.verbose_name, Promise)
    ]
    assert unnamed == []
