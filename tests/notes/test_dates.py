from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Options
from tests.notes.reading import days, passages, problem, read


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
