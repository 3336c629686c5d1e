import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob

from cognition.models import Folder, Source, Thought
from cognition.notes.forget import forget
from cognition.notes.staging import discard_expired
from tests import minds
from tests.minds import OWNER
from tests.notes.minds import present, reread
from tests.notes.reading import zipped


@pytest.fixture
def home(settings, tmp_path):
    settings.MIND_HOME = tmp_path / "home"
    return settings.MIND_HOME


def work():
    """Run the newest import job, as the worker would."""
    job = ProcrastinateJob.objects.filter(task_name__contains="import_tasks").latest("id")
    app.tasks[job.task_name](**job.args)


def upload(lab, files, **options):
    chosen = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return lab.post(reverse("import"), {"notes": chosen, **options})


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_an_upload_is_previewed_then_imported_then_deleted(lab, home):
    files = {
        "v.zip": zipped({"a.md": "<script>x</script> \n\nRest & `<b>`."}),
        "b.txt": b"Walk far.",
    }
    page = upload(lab, files | {"bad.json": b"{"}, project="Farm").url
    assert "Reading the files" in lab.get(page).text
    work()
    preview = lab.get(page).text
    assert all(part in preview for part in ("2 new thoughts", "Rest &amp; &lt;b&gt;.", "bad.json"))
    assert present() == []
    lab.post(page)
    work()
    assert "has finished" in lab.get(page).text
    assert present() == ["Rest & <b>.", "Walk far."]
    assert set(Source.objects.values_list("path", flat=True)) == {"v.zip", "b.txt"}
    assert (b"Walk" in on_disk(home), Folder.objects.count()) == (False, 0)


def test_a_second_upload_of_an_edited_note_adds_only_the_edit_and_a_namesake_is_new(lab, home):
    for text in (b"One.\n\nTwo.\n\nFour.", b"One.\n\nThree.\n\nFour.", b"Unrelated."):
        lab.post(upload(lab, {"a.md": text}).url)
        work()
    assert (present(), Thought.objects.count()) == (["Four.", "One.", "Three.", "Unrelated."], 5)


def test_an_ambiguous_date_is_settled_in_the_preview(lab, home):
    page = upload(lab, {"03-04-2025.md": b"Hola."}).url
    work()
    assert "day or the month first" in lab.get(page).text
    lab.post(page, {"again": "", "date_order": "dmy"})
    work()
    assert ("3 Apr 2025" in lab.get(page).text, present()) == (True, [])


def test_a_discarded_or_abandoned_upload_is_deleted(lab, home):
    discarded = upload(lab, {"a.md": b"One."}).url
    lab.post(f"{discarded}cancel/", follow=True)
    assert (on_disk(home), lab.get(discarded).status_code) == (b"", 404)
    upload(lab, {"a.md": b"Abandoned."})
    lab.post(upload(lab, {"a.md": b"Queued."}).url)
    for folder in (home / "uploads").iterdir():
        os.utime(folder, (0, 0))
    discard_expired()
    assert (b"Abandoned" in on_disk(home), b"Queued" in on_disk(home)) == (False, True)


def test_an_upload_without_files_or_with_a_bad_option_keeps_what_was_typed(lab, home):
    assert lab.post(reverse("import"), {}).status_code == 400
    response = upload(lab, {"a.md": b"One."}, project="???", exclude="drafts/")
    assert (response.status_code, "drafts/" in response.text, on_disk(home)) == (400, True, b"")


@pytest.mark.parametrize("kept", [False, True])
def test_the_forget_page_previews_and_lets_a_wording_be_kept(lab, kept):
    rule = minds.rule()
    page = reverse("forget-thought", args=[Thought.objects.get().pk])
    assert "decline it" in lab.get(page).text
    assert len(present()) == 1
    lab.post(page, {"keep": [rule.pk] if kept else []})
    assert (present(), reread(rule).erased) == ([], not kept)


def test_a_source_is_found_and_forgotten_from_its_list(lab, vault):
    vault.write("Loans.md", "Never lend.")
    vault.ingest()
    page = reverse("forget-source", args=[Source.objects.get().pk])
    assert page in lab.get(reverse("sources"), {"q": "loans"}).text
    lab.post(page)
    assert (present(), "Loans" in lab.get(reverse("sources")).text) == ([], False)


def test_the_export_page_offers_downloads(lab):
    minds.rule(approved=True)
    assert "AGENTS.md" in lab.get(reverse("export")).text
    assert b"decline it" in lab.get(reverse("export"), {"format": "agents", "mode": ""}).getvalue()
    assert lab.get(reverse("export"), {"format": "xml"}).status_code == 400


def test_the_ingest_command_sums_up_and_fails_for_a_file_that_it_could_not_read(vault, capsys):
    vault.write("a.md", "One.")
    vault.write("03-04-2025.md", "Two.")
    with pytest.raises(CommandError, match=r"03-04-2025\.md: .*--date-order"):
        call_command("ingest", str(vault.path))
    call_command("ingest", str(vault.path), "--date-order", "dmy")
    call_command("ingest", "--list")
    first, _, listed = capsys.readouterr().out.splitlines()
    assert first.startswith("1 new thought from 1 note")
    assert (listed, present()) == (f"{vault.path} --date-order dmy", ["One.", "Two."])


def test_a_partly_good_import_names_every_bad_file_and_no_flag(lab, home):
    page = upload(lab, {"a.md": b"One.", "03-04-2025.md": b"Two.", "05-06-2025.md": b"Six."}).url
    lab.post(page)
    work()
    runs = lab.get("/lab/runs/").text
    assert all(
        words in runs for words in ("Done, with 2 failures", "03-04-2025.md", "05-06-2025.md")
    )
    assert "--date-order" not in runs + lab.get(page).text


def test_a_source_links_to_its_passages_and_counts_those_that_stand(lab, home):
    lab.post(upload(lab, {"a.md": b"One.\n\nSomething else."}).url)
    work()
    first = Thought.objects.earliest("id")
    forget(actor=OWNER, thought_ids=[first.pk])
    page = lab.get("/lab/sources/").text
    assert f"?note={first.note_id}" in page
    assert "1 passage<" in page
