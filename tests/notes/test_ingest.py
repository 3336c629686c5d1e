import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from cognition.models import Folder, ImportedFile, Run, Source, Thought
from cognition.notes.importers import formats
from cognition.notes.ingest import holdings, ingest, pipeline, rescan
from cognition.notes.ingest.remembered import unwatch
from mindbase.models import Event
from mindbase.refusals import Forbidden, Refusal
from taxonomy.models import Node
from tests.minds import AGENT, OWNER
from tests.notes.exports_of_apps import chatgpt, day_one, keep
from tests.notes.minds import present, reread, rule_from, thought_with
from tests.notes.reading import zipped

NOTE = "Never lend books.\n\nAlways lock the door.\n\nWalk daily."


def take(*paths, **options):
    return ingest(actor=OWNER, paths=paths, **options)


def test_a_thought_keeps_its_date_source_position_voice_and_project(vault):
    vault.write("Garden/2024-03-25.md", "# Beds\nWater early. #water\n\n> Dig deep.")
    vault.ingest()
    first, second = Thought.objects.order_by("pk")
    assert (first.source, first.headings, first.tags) == (
        "Garden/2024-03-25.md",
        ["Beds"],
        ["water"],
    )
    assert (first.project.name, first.timestamp.year, first.voice) == ("Garden", 2024, "owner")
    assert (second.position, second.voice, second.note) == (1, "quoted", first.note)


@pytest.mark.parametrize(
    ("name", "top", "option", "project"),
    [
        ("Projects/Shop/2024/a.md", "", "", "Shop"),
        ("journals/a.md", "", "", None),
        ("Shop/a.md", "", "Farm", "Farm"),
        ("Shop/a.md", "---\nproject: '[[Boat]]'\n---\n", "Farm", "Boat"),
    ],
)
def test_the_project_comes_from_the_note_the_option_or_the_folder(
    vault, name, top, option, project
):
    vault.write(name, f"{top}Hello.")
    vault.ingest(project=option)
    assert Thought.objects.values_list("project__name", flat=True).get() == project


def test_hidden_folders_templates_private_and_excluded_notes_stay_out(vault):
    for name in (
        ".trash/a.md",
        "Templates/a.md",
        "logseq/bak/a.md",
        "Health/a.md",
        "adr-template.md",
    ):
        vault.write(name, "Out.")
    vault.write("secret.md", "---\nprivate: true\n---\nOut.")
    vault.write("a.md", "In.")
    report = vault.ingest(exclude=["health/"])
    assert (present(), report.private, report.excluded) == (["In."], 1, 1)


def test_a_folders_exclusions_hold_in_later_imports_of_it_or_of_its_parts(vault):
    secret = vault.write("work/hr/pay.md", "Out.")
    vault.ingest(exclude=["/work/hr"])
    vault.ingest(exclude=["other"])
    take(vault / "work")
    take(secret)
    rescan(actor=OWNER)
    assert present() == []


def test_sources_are_never_written_to(vault):
    file = vault.write("a.md", NOTE)
    before = file.stat().st_ctime_ns
    vault.ingest()
    assert (list(vault.path.iterdir()), file.stat().st_ctime_ns) == ([file], before)


def test_an_edit_adds_only_what_changed_and_flags_the_rule_that_lost_its_evidence(vault):
    vault.write("a.md", NOTE)
    vault.ingest()
    rule, kept = rule_from(thought_with("books")), thought_with("Walk")
    vault.write("a.md", "Sleep early.\n\nNew first.\n\nAlways lock\nthe door.\n\nWalk daily.")
    report = vault.ingest()
    assert (report.added, report.gone) == (2, 1)
    assert (thought_with("Walk").pk, thought_with("Walk").position) == (kept.pk, 3)
    assert (reread(rule).evidence_gone, reread(rule).active) == (True, True)
    vault.write("a.md", NOTE)
    report = vault.ingest()
    assert (report.added, report.returned, reread(rule).evidence_gone) == (0, 1, False)


def test_another_lead_in_makes_another_thought_but_another_heading_does_not(vault):
    vault.write("a.md", "# Old\nRest.\n\nAlways:\n- lend books")
    vault.ingest()
    vault.write("a.md", "# New\nRest.\n\nNever:\n- lend books")
    report = vault.ingest()
    assert (report.added, report.gone, thought_with("Rest").headings) == (1, 1, ["New"])


@pytest.mark.parametrize(("ending", "added"), [("", 0), ("\n\nOne more.", 1)])
def test_a_moved_note_adds_nothing_but_its_new_passages(vault, ending, added):
    old = vault.write("a.md", NOTE)
    vault.ingest()
    old.unlink()
    vault.write("Home/b.md", NOTE + ending)
    report = rescan(actor=OWNER)
    assert (report.added, report.gone, Source.objects.count()) == (added, 0, 1)
    assert (thought_with("Walk").source, thought_with("Walk").project.name) == ("Home/b.md", "Home")


def test_notes_that_swap_names_keep_their_thoughts(vault):
    for first, second in (("One.", "Two."), ("Two.", "One.")):
        vault.write("a.md", first)
        vault.write("b.md", second)
        vault.ingest()
    assert (Thought.objects.count(), thought_with("One").source) == (2, "b.md")


def test_the_same_words_on_two_days_are_two_thoughts(vault):
    vault.write("2024-03-25.md", "Went running.")
    vault.write("2024-03-26.md", "Went running.")
    assert vault.ingest().added == 2


def test_a_copy_or_a_zip_of_a_vault_adds_nothing(vault, tmp_path):
    vault.write("Home/a.md", NOTE)
    vault.write("Work/b.md", "Rest.")
    vault.ingest()
    copy = shutil.copytree(vault.path, tmp_path / "copy")
    archive = shutil.make_archive(tmp_path / "backup", "zip", tmp_path, "vault")
    assert take(copy, archive).added == 0


def test_a_vault_that_moved_is_followed_and_its_old_place_is_no_longer_looked_for(vault, tmp_path):
    vault.write("a.md", NOTE)
    vault.ingest()
    moved = vault.path.rename(tmp_path / "moved")
    report = take(moved)
    assert (report.added, report.gone, report.failures) == (0, 0, [])
    assert [folder.path for folder in Folder.objects.all()] == [str(moved)]


def test_a_deleted_note_is_gone_until_it_is_put_back(vault):
    file = vault.write("a.md", NOTE)
    vault.ingest()
    file.unlink()
    assert (rescan(actor=OWNER).gone, present()) == (3, [])
    vault.write("a.md", NOTE)
    assert (rescan(actor=OWNER).returned, Thought.objects.count()) == (3, 3)


@pytest.mark.parametrize("mount_point_stays", [True, False])
def test_an_unmounted_folder_is_reported_and_nothing_is_gone(vault, tmp_path, mount_point_stays):
    vault.write("a.md", NOTE)
    vault.ingest()
    vault.path.rename(tmp_path / "elsewhere")
    if mount_point_stays:
        vault.path.mkdir()
    [failure] = rescan(actor=OWNER).failures
    assert (failure.name, "not mounted" in failure.cause) == (str(vault.path), True)
    assert len(present()) == 3


def test_an_unreadable_file_is_named_keeps_its_thoughts_and_spares_the_rest(vault):
    vault.write("a.jsonl", '{"text": "Old."}')
    vault.ingest()
    vault.write("a.jsonl", '{"text": "Old."')
    vault.write("b.md", "New.")
    vault.write("settings.json", "{}")
    os.mkfifo(vault / "pipe.md")
    report = take(vault.path, vault / "absent.md")
    causes = {failure.name.rsplit("/")[-1]: failure.cause for failure in report.failures}
    assert "not valid JSON" in causes.pop("a.jsonl")
    assert list(causes) == ["absent.md"]
    assert present() == ["New.", "Old."]


@pytest.mark.parametrize("target", ["link.md", "absent.md", "stays.md/inside.md"])
def test_a_link_that_leads_nowhere_hides_no_deletion(vault, target):
    vault.write("stays.md", "Stays.")
    deleted = vault.write("deleted.md", "Deleted.")
    vault.ingest()
    deleted.unlink()
    (vault / "link.md").symlink_to(target)
    assert not vault.ingest().failures
    assert present() == ["Stays."]


def test_a_file_that_cannot_be_reached_keeps_only_its_own_thoughts(vault):
    files = [vault.write(f"{name}.md", f"{name}.") for name in ("Unreachable", "Deleted")]
    vault.ingest()
    for file in files:
        file.unlink()
    files[0].symlink_to("x" * 300)
    assert [failure.name for failure in vault.ingest().failures] == [str(files[0])]
    assert present() == ["Unreachable."]


def test_a_zip_that_changes_lets_go_only_of_the_notes_that_left_it(vault):
    vault.write("x.zip", zipped({"a.md": "Deleted.", "b.jsonl": '{"text": "Stays."}'}))
    vault.ingest()
    vault.write("x.zip", zipped({"b.jsonl": "{", "c.md": "New."}))
    assert vault.ingest(dry_run=True).gone == vault.ingest().gone == 1
    assert present() == ["New.", "Stays."]


def test_the_template_folder_that_obsidian_names_stays_out(vault):
    vault.write(".obsidian/templates.json", '{"folder": "meta/forms"}')
    vault.write("meta/forms/day.md", "Out.")
    vault.write("meta/a.md", "In.")
    vault.ingest()
    assert present() == ["In."]


def test_an_unmounted_folder_is_no_fault_of_another_import(vault, tmp_path):
    take(vault.write("usb/a.md", "One.").parent)
    (vault / "usb").rename(tmp_path / "away")
    assert take(vault.write("other/b.md", "Two.").parent).failures == []
    assert Folder.objects.count() == 2


def test_options_given_for_one_file_of_a_folder_outlast_a_rescan(vault):
    file = vault.write("03-04-2025.md", "Hola.")
    vault.ingest()
    take(file, date_order="dmy")
    assert (rescan(actor=OWNER).failures, present()) == ([], ["Hola."])


def test_a_file_name_that_is_no_utf8_is_imported(vault):
    vault.write(os.fsdecode(b"a\xf1o.md"), "Hola.")
    assert (vault.ingest().added, vault.ingest().unchanged) == (1, 1)


def test_a_rescan_with_nothing_new_opens_no_file_and_writes_nothing(vault, monkeypatch):
    vault.write("a.md", NOTE)
    vault.write("broken.json", "{")
    vault.ingest()
    monkeypatch.delattr(formats, "read_file")
    with CaptureQueriesContext(connection) as queries:
        report = rescan(actor=OWNER)
    assert report.unchanged == 2
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_rescan_uses_the_folders_options_until_it_is_unwatched(vault):
    vault.ingest(project="Farm", date_order="dmy")
    vault.write("03-04-2025.md", "Hello.")
    rescan(actor=OWNER)
    assert (thought_with("Hello").project.name, thought_with("Hello").timestamp.month) == (
        "Farm",
        4,
    )
    unwatch(actor=OWNER, path=vault.path)
    vault.write("b.md", "Later.")
    rescan(actor=OWNER)
    assert present() == ["Hello."]


def test_a_dry_run_counts_what_the_import_then_does_and_changes_nothing(vault):
    vault.write("a.md", NOTE)
    deleted = vault.write("b.md", "Soon deleted.")
    vault.ingest()
    vault.write("a.md", "Never lend books.\n\nNew.")
    vault.write("Shop/c.md", "Also new.")
    deleted.unlink()
    tables = (Event, Folder, ImportedFile, Node, Run, Source, Thought)
    before = [list(model.objects.order_by("pk").values()) for model in tables]
    rehearsal = vault.ingest(dry_run=True)
    assert [list(model.objects.order_by("pk").values()) for model in tables] == before
    assert (rehearsal.added, rehearsal.gone) == (2, 3)
    assert vault.ingest().summary == rehearsal.summary


@pytest.mark.parametrize("order", ["old first", "new first", "together"])
@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        (".json", day_one(("A", "One.", 1)), day_one(("A", "One.\n\nTwo.", 2), ("B", "Three.", 2))),
        (
            ".json",
            keep(textContent="One."),
            keep(textContent="One.\n\nTwo.\n\nThree.", userEditedTimestampUsec=1731360800000000),
        ),
        (
            ".json",
            chatgpt(("user", ["One."])),
            chatgpt(("user", ["One."]), ("user", ["Two.", "Three."])),
        ),
        (
            ".txt",
            "[2024-03-01 09:00] One.",
            "[2024-03-01 09:00] One.\n\nTwo.\n[2024-03-02 09:00] Three.",
        ),
        (".csv", "text\nOne.", "text\nThree.\nOne.\nTwo."),
        (".jsonl", '{"text": "One."}', '{"text": "One.\\n\\nTwo."}\n{"text": "Three."}'),
        (
            ".zip",
            zipped({"v1/a.md": "One."}),
            zipped({"v2/a.md": "One.\n\nTwo.", "v2/b.md": "Three."}),
        ),
    ],
    ids=["day-one", "keep", "chatgpt", "jrnl", "csv", "jsonl", "zip"],
)
def test_a_newer_export_under_another_name_adds_only_what_is_new(vault, suffix, old, new, order):
    first, second = vault.write(f"2024{suffix}", old), vault.write(f"2025{suffix}", new)
    for file in {"old first": [first, second], "new first": [second, first]}.get(order, []):
        take(file)
    vault.ingest()
    assert (present(), Thought.objects.count()) == (["One.", "Three.", "Two."], 3)


def test_an_older_export_does_not_undo_a_newer_one(vault):
    take(vault.write("new.json", day_one(("A", "Reworded.", 9))))
    take(vault.write("old.json", day_one(("A", "First try.", 1))))
    assert present() == ["Reworded."]


def test_an_interrupted_import_resumes(vault, monkeypatch):
    vault.write("a.csv", "text\n" + "\n".join(f"Row {n}." for n in range(6)))
    vault.write("b.md", NOTE)
    close, calls = holdings.close, iter([True, False])

    def close_once(files):
        if not next(calls):
            raise KeyboardInterrupt
        close(files)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(pipeline, "BATCH_PASSAGES", 4)
        patch.setattr(holdings, "close", close_once)
        vault.ingest()
    assert len(present()) == 2
    assert (rescan(actor=OWNER).added, len(present()), Thought.objects.count()) == (7, 9, 9)


@pytest.mark.django_db(transaction=True)
def test_overlapping_imports_add_each_passage_once(vault):
    for number in range(20):
        vault.write(f"{number}.md", f"Note {number}.")

    def run(_):
        with closing(connection):
            return vault.ingest().added

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, range(3))) == [0, 0, 20]


def test_more_notes_take_no_more_queries(vault):
    def queries_for(folder, count):
        for number in range(count):
            vault.write(f"{folder}/{number}.md", f"Note {number} of {folder}.")
        with CaptureQueriesContext(connection) as queries:
            take(vault / folder, project="Farm")
        return sum("cognition_run" not in query["sql"] for query in queries)

    queries_for("first", 1)
    assert queries_for("few", 2) == queries_for("many", 40)


def test_bad_options_and_agents_are_refused(vault):
    with pytest.raises(Refusal, match="dmy or mdy"):
        vault.ingest(date_order="ymd")
    with pytest.raises(Forbidden):
        ingest(actor=AGENT, paths=[vault.path])


PARAGRAPHS = st.lists(st.sampled_from(["One.", "Two.", "Three.", "Four."]), max_size=3)


@settings(max_examples=20)
@given(st.lists(st.dictionaries(st.sampled_from(["a.md", "b.md", "c.md"]), PARAGRAPHS), max_size=4))
def test_after_any_edits_and_moves_the_thoughts_are_those_of_the_folder(vault, states):
    vault.ingest()
    for state in states:
        for file in vault.path.iterdir():
            if file.name not in state:
                file.unlink()
        for name, paragraphs in state.items():
            file, text = vault / name, "\n\n".join(paragraphs) + "\n"
            if not file.exists() or file.read_text() != text:
                vault.write(name, text)
        rescan(actor=OWNER)
        stored = Thought.objects.present().order_by("source", "position")
        expected = [(name, text) for name in sorted(state) for text in state[name]]
        assert list(stored.values_list("source", "content")) == expected
