import json
from datetime import date
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.formats import read_file
from cognition.notes.importers.notes import Options
from tests.notes.reading import days, passages, problem, read, texts, zipped


def dated(value):
    return f"---\ndate: {value}\n---\nHello."


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-25",
        "2024/3/25",
        "20240325",
        "25/03/2024",
        "3/25/2024",
        "25.03.24",
        "25 Mar 2024",
        "25-Mar-24",
        "March 25th, 2024",
        "Monday, March 25, 2024 9:30 PM",
        "lunes, 25 de marzo de 2024",
        "25/03/2024 21:30",
        '"[[2024-03-25]]"',
        "2024-03-25T10:00:00Z",
        "45376",
        "1711360800",
        "1711360800000",
    ],
)
def test_a_date_is_read_in_any_spelling(written):
    assert days(dated(written)) == ["2024-03-25"]


@pytest.mark.parametrize(
    "name",
    [
        "2024-03-25.md",
        "journals/2024_03_25.md",
        "2024-03-25 Monday.md",
        "202403251030 An idea.md",
        "25-03-2024.md",
        "Mar 25th, 2024.md",
        "2024/03/25.md",
    ],
)
def test_a_daily_notes_name_gives_its_date(name):
    assert days("Hello.", name) == ["2024-03-25"]


@pytest.mark.parametrize("name", ["Plans for 2024.md", "1.2.24.md", "2024-03.md", "45376.md"])
def test_a_note_without_a_full_date_has_none(name):
    assert days("Hello.", name) == [None]


@pytest.mark.parametrize("written", ["someday", "March 2024", "2024-13-05", "31/02/2024", "today"])
def test_a_value_that_is_no_date_is_warned_of_and_never_mended(written):
    [note] = read(dated(written))
    assert note.written_at is None
    assert written in str(note.warnings[0])


def test_front_matter_outranks_the_name():
    assert days(dated("2020-01-02"), "2024-03-25.md") == ["2020-01-02"]


def test_an_ambiguous_date_names_the_option_that_settles_it():
    assert "03/04/2025" in str(problem(dated("03/04/2025")))
    assert "--date-order" in str(problem("Hello.", "03-04-2025.md"))
    assert days(dated("03/04/2025"), date_order="dmy") == ["2025-04-03"]
    assert days(dated("03/04/2025"), date_order="mdy") == ["2025-03-04"]


def test_one_clear_date_settles_the_others_of_its_file():
    assert days("date,text\n03/04/2025,a\n04/25/2025,b", "a.csv") == ["2025-03-04", "2025-04-25"]


def test_a_diary_in_one_file_is_dated_by_its_days():
    expected = ["2024-03-25", "2024-04-02"]
    assert days("# Diary\n## 2024-03-25\nOne.\n## 2 April 2024\n### Work\nTwo.") == expected
    assert days("25/03/2024\nOne.\n\n02/04/2024:\nTwo.", "diary.txt") == expected


def test_a_deadline_in_a_heading_does_not_redate_a_dated_note():
    assert days("# Plan\n## 2030-01-01\nShip it.", "2024-03-25.md") == ["2024-03-25"]


def test_a_time_without_a_zone_is_the_owners_local_time():
    [passage] = passages(dated("2024-03-25 23:30"), zone=ZoneInfo("America/Lima"))
    assert passage.written_at.isoformat() == "2024-03-25T23:30:00-05:00"


@given(st.dates(date(1970, 1, 1), date(2060, 1, 1)), st.sampled_from("/-."))
def test_a_numeric_date_is_read_back_in_the_stated_order(day, mark):
    for order, form in (("dmy", f"%d{mark}%m{mark}%Y"), ("mdy", f"%m{mark}%d{mark}%y")):
        assert Calendar(Options(date_order=order)).read(day.strftime(form)).date() == day


@pytest.mark.parametrize(
    "name",
    [
        "2024/Mar/25.md",
        "Diario/2024/03-marzo/25 lunes.md",
        "March 2024/25.md",
        "2024-03/25.md",
        "2024/03-25.md",
        "2024/March 25th.md",
        "Trip, 25 March 2024.md",
        "posts/2024-03-25-a-trip/index.md",
        "2024-03-25 (Ana's conflicted copy 2025-01-12).md",
    ],
)
def test_folders_and_words_may_spell_a_notes_day(name):
    assert days("Hello.", name) == ["2024-03-25"]


@pytest.mark.parametrize(
    "name",
    [
        "Tools.sync-conflict-20240112-003022-ABCDEFG.md",
        "Tools (copia en conflicto de Ana 2024-01-12).md",
        "Tools_conflict-20240112-003022.md",
        "Tools a20240112bcdef0123456789abcdefab.md",
        "2024/03 March.md",
        "2024/March/Week 2.md",
        "2024/03/01 Introduction.md",
        "2024/03-04.md",
    ],
)
def test_digits_that_are_not_the_writers_day_give_no_date(name):
    assert days("Hello.", name) == [None]


@pytest.mark.parametrize(
    "heading",
    [
        "## March 25, 2024 - a trip",
        "## 25/03/2024 dentista",
        "## 25/03/24",
        "## Lunes, 25 de marzo de 2024: mudanza",
        "## A trip (2024-03-25)",
        "# 2024\n## March\n### Monday 25",
        "# 2024\n## 25 de marzo",
        "**25 March 2024**",
    ],
)
def test_a_heading_gives_its_own_day_whatever_else_it_says(heading):
    assert days(f"{dated('2020-01-02')}\n\n{heading}\nOne.") == ["2020-01-02", "2024-03-25"]


@pytest.mark.parametrize("heading", ["March 25", "31/02/2024", "03/04/2025 dentist", "25/03"])
def test_no_other_day_stands_in_for_one_that_is_not_clear(heading):
    [note] = read(f"{dated('2020-01-02')}\n## {heading}\nOne.")
    assert note.passages[-1].written_at is None
    assert heading in str(note.warnings[0])


@pytest.mark.parametrize(
    "mention",
    [
        "## Due 2030-01-01\nOne.",
        "March 5, 2019 was bad.",
        "2019-03-05 boot failed.",
        "- 2019-03-05: wed",
    ],
)
def test_a_day_that_is_only_spoken_of_redates_nothing(mention):
    assert set(days(f"{dated('2020-01-02')}\n\n{mention}\n\nTwo.")) == {"2020-01-02"}


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_line_that_starts_with_a_day_dates_itself_and_what_follows(name):
    diary = "2024-03-25 Ran.\n2 April 2024: swam\n\nIt was cold.\n\n2024-05-01\nRested."
    assert days(diary, name) == ["2024-03-25", "2024-04-02", "2024-04-02", "2024-05-01"]
    assert texts(diary, name)[:2] == ["2024-03-25 Ran.", "2 April 2024: swam"]


def test_a_line_whose_day_and_month_could_swap_is_read_without_a_date():
    [note] = read("03/04/2025 Paid the rent.")
    assert [passage.written_at for passage in note.passages] == [None]
    assert "--date-order" in str(note.warnings[0])


def test_a_list_items_day_holds_for_its_children_alone():
    assert days("- 2024-03-25\n  - Ran.\n- Some day.") == ["2024-03-25", None]


def test_a_daily_notes_name_outranks_the_day_on_which_its_file_was_made():
    made = "---\ncreated: 2025-01-12\n---\nHello."
    assert days(made, "2024-03-25.md") == days(made, "Log 2024-03-25.md") == ["2024-03-25"]
    assert days(made, "Tax 2025-06-30.md") == days(made, "03-04-2025.md") == ["2025-01-12"]


@pytest.mark.parametrize(
    "line",
    [
        "Created time: March 25, 2024 9:15 AM\nLast edited time: May 1, 2024 8:00 PM",
        "Fecha de creación: 25 de marzo de 2024 9:15",
        "Date: March 25, 2024 → March 27, 2024",
        "created:: [[2024-03-25]]",
    ],
)
def test_a_labelled_line_near_the_top_dates_the_note(line):
    assert days(f"# Roof\n\n{line}\n\nHello.") == ["2024-03-25"]


@pytest.mark.parametrize(
    "pasted",
    [
        "[14/01/2019, 10:32:11] Pablo: see you.",
        "\n[03/04/2021, 10:32] Pablo: see you.",
        "[2019-01-14 10:32] Pablo: see you.",
        "[2019-01-14 10:32] boot failed",
        "2019/01/14 10:32:11 boot failed",
    ],
)
def test_a_time_pasted_into_a_journal_starts_no_entry(pasted):
    journal = f"[2020-02-03 08:15] Copied.\n{pasted}\n\nFunny.\n\n[2020-02-04 08:00] Next."
    *entry, following = days(journal, "a.txt")
    assert (set(entry), following) == ({"2020-02-03"}, "2020-02-04")


def test_a_journal_may_word_its_times():
    journal = "Monday, 25 Mar 2024, 08:15 One.\n\nTuesday, 02 Apr 2024, 21:00 Two."
    assert days(journal, "a.txt") == ["2024-03-25", "2024-04-02"]


def test_org_dates_by_its_tree_its_timestamps_and_its_properties():
    note = (
        "* 2024\n** 2024-03 March\n*** 2024-03-25 Monday\nOne.\n**** Two.\n"
        "* [2024-04-02 Tue 09:00] Three.\n"
        "* Four.\n:PROPERTIES:\n:CREATED: [2024-05-01 Wed]\n:END:\n"
        "* Five."
    )
    assert days(note, "a.org") == ["2024-03-25", "2024-03-25", "2024-04-02", "2024-05-01", None]


def test_a_row_is_dated_by_the_first_of_its_columns_that_holds_a_full_date():
    [row] = passages("date,created,time,note\nMarch 25,2024-03-25,8:30\u202fpm,Hello.", "a.csv")
    assert row.written_at.isoformat()[:16] == "2024-03-25T20:30"


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ("DD-MM-YYYY", "03-04-2025"),
        ("YYYY/MMDDYY", "040325"),
        ("[Day] D MMM YY, ddd", "Day 3 abr 25, jue"),
    ],
)
def test_a_vaults_own_setting_says_how_its_daily_notes_are_named(setting, name, tmp_path):
    files = {".obsidian/daily-notes.json": json.dumps({"format": setting}), f"{name}.md": "Hello."}
    assert days(zipped(files), "vault.zip") == ["2025-04-03"]
    ZipFile(BytesIO(zipped(files))).extractall(tmp_path)
    [note] = read_file(tmp_path / f"{name}.md", PurePosixPath(f"{name}.md"), Options())
    assert note.written_at.date() == date(2025, 4, 3)


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("=== 2021-03-05 ===", "2021-03-05"),
        ("--- 5 March 2021 ---", "2021-03-05"),
        ("Day 7 - 2021-03-05", "2021-03-05"),
        ("Wednesday", "2021-03-03"),
        ("Jueves:", None),
        ("### Thursday", None),
    ],
)
def test_no_day_of_a_diary_takes_the_date_of_the_one_before(line, day):
    assert days(f"2021-03-03\nRan.\n\n{line}\nSwam.", "a.txt") == ["2021-03-03", day]


@pytest.mark.parametrize("name", ["Ideas_conflict_2023-04-05.md", "a [conflicted 2023-04-05].md"])
def test_no_service_s_conflict_stamp_is_a_date(name):
    assert days("Ran.", name) == [None]
