"""Runs and settings."""

import pytest
from django.db import connection
from django.urls import reverse

from cognition.inference.language_model import chosen
from cognition.models import Reading, Run
from cognition.reports.activity import activity
from cognition.tasks import queue_inference
from tests.inference.ollama.scripted import MODEL, scripted_ollama
from tests.minds import thought

pytestmark = pytest.mark.django_db


def test_progress_is_shown_while_a_run_lasts_and_then_the_page_reloads(lab):
    backend = connection.connection.info.backend_pid
    run = Run.objects.create(kind="infer", backend=backend, total=2000, done=500)
    assert "500 of 2,000" in lab.get(reverse("runs-progress")).text
    Run.objects.filter(pk=run.pk).update(status="done")
    assert lab.get(reverse("runs-progress"))["HX-Refresh"] == "true"


def test_a_run_whose_process_died_is_not_shown_as_running(lab):
    Run.objects.create(kind="infer", backend=0, total=10)
    response = lab.get(reverse("runs"))
    assert "Interrupted" in response.text
    assert not response.context["activity"].busy


def test_a_job_that_failed_without_a_run_is_not_passed_over(lab):
    queue_inference()
    with connection.cursor() as cursor:
        for status in ("doing", "failed"):
            cursor.execute("UPDATE procrastinate_jobs SET status = %s", [status])
    assert "The last job failed" in lab.get(reverse("dashboard")).text


def test_a_failure_shows_its_cause_and_can_be_retried(lab):
    Reading.objects.create(thought=thought("odd"), extractor="stated", failures=3, error="Too odd")
    assert "Too odd" in lab.get(reverse("runs-failures")).text
    lab.post(reverse("runs-start"), {"retry": "yes"})
    assert not Reading.objects.exists()
    assert activity().jobs == 1


def test_turning_ollama_on_queues_the_older_thoughts(lab):
    thought("An old thought.")
    with scripted_ollama() as server:
        lab.post(reverse("settings"), {"model": MODEL, "url": server.url})
        assert "is ready" in lab.get(reverse("ollama-status")).text
    assert activity().jobs == 1


def test_the_status_lists_installed_models_and_names_a_missing_one(lab):
    with scripted_ollama() as server:
        lab.post(reverse("settings"), {"model": "", "url": server.url})
        assert MODEL in lab.get(reverse("ollama-status")).text
        lab.post(reverse("settings"), {"model": "absent", "url": server.url})
        assert "ollama pull absent" in lab.get(reverse("ollama-status")).text


@pytest.mark.parametrize("url", ["host:x", "not an address", "ftp://host"])
def test_a_wrong_address_is_refused_beside_its_field(lab, url):
    response = lab.post(reverse("settings"), {"model": "any", "url": url})
    assert "must look like" in response.context["ollama"].errors["url"][0]
    assert chosen() is None


def test_language_and_theme_are_remembered(lab):
    response = lab.post(reverse("appearance"), {"language": "es", "theme": "dark"}, follow=True)
    assert '<html lang="es" data-theme="dark">' in response.text
