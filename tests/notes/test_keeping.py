"""An import loses nothing, repeats nothing and lets in nothing that was kept out."""

import json
import shutil

import pytest
from django.core.management import call_command

from cognition.inference.pipeline import infer
from cognition.models import Folder, Heuristic, Source, Thought
from cognition.notes.forget import forget
from cognition.notes.ingest import ingest, rescan
from cognition.reports.invariants import broken_invariants
from cognition.review.feedback import review_all
from tests.minds import OWNER
from tests.notes.minds import present, thought_with, upload

PRIVATE = "---\nprivate: true\n---\n"
THERAPY = "Therapy went badly on the subject of my father."


def stored():
    return sorted(Thought.objects.filter(erased=False).values_list("content", flat=True))


@pytest.mark.parametrize("other", ["Call the bank.", "Call the bank.\n\nFix the roof."])
def test_another_upload_of_the_same_name_replaces_nothing(vault, other):
    upload(vault, "todo.md", "Buy milk.\n\nRenew the passport.")
    assert upload(vault, "todo.md", f"Buy milk.\n\n{other}").gone == 0
    assert "Renew the passport." in present()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\ndate: 2024-03-01\n---\nI saw Zoltan.", "---\ndate: 2024-03-02\n---\nI saw Zoltan."),
        ("I saw Zoltan at the market.", "I saw Zoltan at the market this morning."),
        ("I saw Zoltan at the market.", "I met Zoltan at the market."),
    ],
)
def test_a_corrected_upload_replaces_the_first_and_is_forgotten_with_it(vault, before, after):
    upload(vault, "day.md", before)
    upload(vault, "day.md", after)
    assert (len(present()), Source.objects.count()) == (1, 1)
    forget(actor=OWNER, thought_ids=[Thought.objects.present().get().pk])
    assert stored() == []


def test_uploads_of_one_name_on_two_days_both_stay(vault):
    for day in (1, 2):
        upload(vault, "day.md", f"Date: 2024-03-0{day}\n\nCoffee.\n\nGym.\n\nRan {day} km today.")
    assert len(present()) == 6


@pytest.mark.parametrize("litter", [".DS_Store", ".a.md.icloud", "._a.md", "a.md", "photo.jpg"])
def test_a_mount_point_with_only_litter_is_no_emptied_folder(vault, tmp_path, litter):
    vault.write("a.md", "One.")
    vault.write("b.md", "Two.")
    vault.ingest()
    vault.path.rename(tmp_path / "away")
    vault.write(litter, "" if litter == "a.md" else "x")
    assert "not mounted" in rescan(actor=OWNER).failures[0].cause
    assert present() == ["One.", "Two."]


def test_a_placeholder_or_a_file_of_no_bytes_is_no_deleted_note(vault):
    evicted, emptied = vault.write("a.md", "One."), vault.write("b.md", "Two.")
    vault.ingest()
    evicted.rename(vault / ".a.md.icloud")
    emptied.write_text("")
    assert (len(rescan(actor=OWNER).warnings), present()) == (2, ["One.", "Two."])
    emptied.unlink()
    assert rescan(actor=OWNER).gone == 1


@pytest.mark.parametrize("zone", ["Europe/Madrid", "Pacific/Kiritimati", "Asia/Kathmandu"])
@pytest.mark.parametrize(
    ("name", "head", "row"),
    [("a.txt", "", "[2024-03-{} 09:00] Ran.\n"), ("a.csv", "date,text\n", "2024-03-{},Ran.\n")],
)
def test_a_new_time_zone_brings_no_entry_in_again(vault, settings, zone, name, head, row):
    settings.TIME_ZONE = "America/Los_Angeles"
    vault.write(name, head + "".join(map(row.format, (11, 12, 13))))
    vault.ingest()
    forget(actor=OWNER, source_ids=[Thought.objects.get(timestamp__day=12).note_id])
    settings.TIME_ZONE = zone
    vault.write(name, head + "".join(map(row.format, (11, 12, 13, 14))))
    report = rescan(actor=OWNER)
    days = Thought.objects.present().order_by("pk").values_list("timestamp__day", flat=True)
    assert (report.added, report.gone, list(days)) == (1, 0, [11, 13, 14])


@pytest.mark.parametrize("name", ["a.md", "other.md", "Sub/a.md"])
@pytest.mark.parametrize(
    "now",
    [
        f"---\ntitle: Therapy: week 1\nprivate: true\n---\n{THERAPY}",
        f"--\nprivate: true\n--\n{THERAPY}",
        f"{PRIVATE}Therapy went really badly on the subject of my father and me.",
    ],
)
def test_a_note_made_private_is_erased_however_else_it_changed(vault, name, now):
    files = vault.write("a.md", THERAPY), vault.write("deleted.md", "The roof leaks.")
    vault.ingest()
    for file in files:
        file.unlink()
    vault.write(name, now)
    rehearsal, report = vault.ingest(dry_run=True), rescan(actor=OWNER)
    assert (stored(), rehearsal.gone) == (["The roof leaks."], report.gone)
    [warning] = report.warnings
    assert warning.name.endswith(name) and "private: true" in warning.cause


def test_a_new_private_note_names_a_deleted_one_and_does_not_erase_it(vault):
    file, _ = vault.write("a.md", "The roof leaks."), vault.write("b.md", "The gate sticks.")
    vault.ingest()
    file.unlink()
    vault.write("new.md", f"{PRIVATE}{THERAPY}")
    assert "(a.md)" in rescan(actor=OWNER).warnings[-1].cause
    assert len(stored()) == 2


@pytest.mark.parametrize("names", [["a.md", "b.md"], ["2024-03-01.md"]])
def test_a_new_private_note_erases_no_cleared_folder_and_no_other_day(vault, names):
    files = [vault.write(name, f"Wrote {name} at last.") for name in names]
    vault.ingest()
    vault.write("2024-03-02.md", f"{PRIVATE}{THERAPY}")
    for file in files:
        file.unlink()
    last = rescan(actor=OWNER).warnings[-1]
    assert len(stored()) == len(names) and ("(b.md)" in last.cause) == (len(names) > 1)


def test_an_upload_or_a_row_made_private_while_it_is_edited_is_erased(vault):
    upload(vault, "a.md", THERAPY)
    upload(vault, "a.md", f"{PRIVATE}My father came up in therapy.")
    for row in ("Saw the doctor.,", "All new words.,yes"):
        vault.write("a.csv", f"date,text,private\n2024-03-01,{row}\n2024-03-02,Rest.,")
        vault.ingest()
    assert stored() == ["Rest."]


@pytest.mark.parametrize("elsewhere", ["Rest.", "If a call is vague, la rechazo."])
def test_decisions_outlast_a_note_being_private_for_a_while(vault, scripted_models, elsewhere):
    note = "If a call is vague, I decline it.\n\nNever lend books."
    vault.write("a.md", note)
    vault.write("b.md", elsewhere)
    vault.ingest()
    infer(actor=OWNER)
    for action, decision in (("I decline it", "reject"), ("Never lend books", "share")):
        rule = Heuristic.objects.get(action=action)
        review_all(actor=OWNER, heuristic_ids=[rule.pk], decision=decision)
    for top in (PRIVATE, ""):
        vault.write("a.md", top + note)
        vault.ingest()
        assert not Heuristic.objects.filter(action="I decline it").exists()
        assert infer(actor=OWNER).run.rules == 0
    rules = Heuristic.objects.filter(erased=False)
    assert sorted(rules.values_list("review", flat=True)) == ["approved", "rejected"]
    assert not rules.shared().exists() and broken_invariants() == []


def test_a_mark_put_above_a_journal_erases_its_entries(vault):
    for top in ("", PRIVATE):
        vault.write("a.txt", f"{top}[2024-03-01 09:00] Cried.\n[2024-03-02 09:00] {THERAPY}")
        vault.ingest()
    assert stored() == []


@pytest.mark.parametrize("how", ["renamed", "copied", "moved into another", "renamed and edited"])
def test_exclusions_follow_their_folder(vault, tmp_path, how):
    vault.write("Health/a.md", "Out.")
    vault.write("b.md", "In.")
    vault.ingest(exclude=["/Health/"])
    (tmp_path / "all").mkdir()
    home = tmp_path / "all" / "notes"
    shutil.copytree(vault.path, home) if how == "copied" else vault.path.rename(home)
    if how == "renamed and edited":
        (home / "b.md").write_text("In.\n\nMore.")
    ingest(actor=OWNER, paths=[home.parent if how == "moved into another" else home])
    rescan(actor=OWNER)
    assert "Out." not in stored() and thought_with("In.")
    assert Folder.objects.get(path=home).options == {"exclude": ["/Health/"]}


@pytest.mark.parametrize("by_obsidian", [False, True])
@pytest.mark.parametrize("how", ["renamed", "edited", "copied", "emptied", "with the vault"])
def test_an_excluded_folder_stays_out_under_another_name(vault, tmp_path, how, by_obsidian):
    for name in ("Health/a.md", "Health/Old/b.md", "Work/a.md"):
        vault.write(name, "In." if "Work" in name else "Out.")
    vault.write(".obsidian/app.json", json.dumps({"userIgnoreFilters": ["Health/"] * by_obsidian}))
    vault.ingest(exclude=[] if by_obsidian else ["Health/"])
    old, new = vault / "Health", vault / "Work" / "Salud"
    if how == "emptied":
        for file in (old / "a.md", old / "Old"):
            file.rename(vault / file.name)
    else:
        shutil.copytree(old, new) if how == "copied" else old.rename(new)
        vault.write("Work/Salud/a.md" if how == "edited" else "Work/Salud/c.md", "Out again.")
    if how == "with the vault":
        vault.path = vault.path.rename(tmp_path / "moved")
    assert "another name" in vault.ingest().warnings[0].cause
    vault.write("Work/d.md", "In too.")
    assert not rescan(actor=OWNER).warnings
    assert stored() == ["In too.", "In."]


def test_a_named_file_stays_out_when_renamed_but_a_draft_or_a_note_taken_out_comes_in(vault):
    names = ("secret.md", "a.draft.md", "Health/b.md", "Health/c.md")
    files = [vault.write(name, f"Was {name} once.") for name in names]
    vault.ingest(exclude=["secret.md", "*.draft.md", "Health/"])
    for file, name in zip(files, ("x.md", "a.md", "b.md"), strict=False):
        file.rename(vault / name)
    vault.ingest()
    assert stored() == ["Was Health/b.md once.", "Was a.draft.md once."]


def test_a_folder_that_obsidian_stops_excluding_comes_in(vault):
    vault.write("Health/a.md", "In.")
    for filters in (["Health/"], []):
        vault.write(".obsidian/app.json", json.dumps({"userIgnoreFilters": filters}))
        vault.ingest()
    assert stored() == ["In."]


def test_obsidians_excluded_files_stay_out_however_they_are_reached(vault):
    filters = {"userIgnoreFilters": ["Life/Health/", "/diario-\\d+/"]}
    vault.write(".obsidian/app.json", json.dumps(filters))
    files = vault.write("Life/Health/a.md", "Out."), vault.write("Life/Diario-1.md", "Out.")
    vault.write("Life/b.md", "In.")
    assert vault.ingest().excluded == 2
    ingest(actor=OWNER, paths=[vault / "Life", *files])
    assert stored() == ["In."]


def test_a_vault_whose_exclusions_cannot_be_read_is_left_as_it_was(vault):
    vault.write("a.md", "In.")
    vault.ingest()
    vault.write(".obsidian/app.json", '{"userIgnoreFilters": ["Hea')
    vault.write("Health/a.md", "Out.")
    assert "excluded files" in rescan(actor=OWNER).failures[0].cause
    assert present() == ["In."]


def test_excluding_an_imported_note_says_how_to_erase_it(vault):
    kept_out, deleted = vault.write("Health/a.md", "Rest."), vault.write("b.md", "Swim far.")
    vault.write("c.md", "Wear a cap.")
    vault.ingest()
    deleted.unlink()
    for dry_run in (True, False):
        [warning] = vault.ingest(exclude=["Health/"], dry_run=dry_run).warnings
        assert (warning.name, "forget --source" in warning.cause) == (str(kept_out), True)
    assert (present(), vault.ingest().warnings) == (["Wear a cap."], [])
    call_command("forget", "--source", warning.name, "--yes")
    assert not Thought.objects.filter(content="Rest.").exists()
