import zipfile

import pytest

from cognition.notes.importers import limits
from cognition.notes.importers.formats import Unread
from cognition.notes.importers.problems import NotNotes
from tests.notes.exports_of_apps import chatgpt, day_one, keep
from tests.notes.reading import days, passages, problem, read, texts, zipped

TABLE = 'date,text,tags\n2024-03-25,"Si llueve, no salgo.",casa\n2024-04-02,Never lend books.,\n'


def test_jrnl_gives_each_entry_its_time_and_tags():
    journal = "[2024-03-25 09:00] Met @ana. *\n[not a date] Good.\n\n2024-04-02 09:30 PM Rest.\n"
    found = [(p.text, p.written_at.isoformat()[:16], p.tags) for p in passages(journal, "j.txt")]
    assert found == [
        ("Met ana. [not a date] Good.", "2024-03-25T09:00", ("ana",)),
        ("Rest.", "2024-04-02T21:30", ()),
    ]


def test_jrnl_dates_with_dots_have_the_day_first():
    assert days("[09.06.2013 15:39] One.", "a.journal") == ["2013-06-09"]


def test_an_encrypted_journal_is_refused_with_the_way_out():
    assert "jrnl --format" in str(problem("gAAAAABfU2x0", "a.journal"))


def test_day_one_entries_are_markdown_dated_by_their_creation():
    export = day_one(("A", "# Monday\n\nWalk daily\\.\n\n![](dayone-moment://X)", 9), ("B", "", 9))
    [passage] = passages(export, "Journal.json")
    assert (passage.text, passage.headings, passage.tags) == ("Walk daily.", ("Monday",), ("home",))
    assert days(export, "Journal.json") == ["2024-03-01"]


def test_keep_reads_text_lists_and_bare_titles_but_not_the_bin():
    items = [{"text": "Milk"}, {"text": "Eggs"}]
    assert texts(keep(listContent=items), "k.json") == ["Milk", "Eggs"]
    assert texts(keep(title="Never lend books"), "k.json") == ["Never lend books"]
    assert days(keep(textContent="Hello."), "k.json") == ["2024-03-25"]
    assert texts(keep(textContent="Hello.", isTrashed=True), "k.json") == []


def test_chatgpt_gives_only_the_owners_own_turns():
    export = chatgpt(
        ("user", [{"asset_pointer": "file"}, "I never lend books."]),
        ("assistant", ["Always lend books."]),
        ("tool", ["A search result."]),
        ("user", ["Injected context."], {"is_visually_hidden_from_conversation": True}),
        ("user", ["I disagree."]),
    )
    assert texts(export, "conversations.json") == ["I never lend books.", "I disagree."]
    assert days(export, "conversations.json") == ["2024-03-25", "2024-03-29"]


def test_org_headlines_are_thoughts_and_source_blocks_are_not():
    note = (
        "#+TITLE: Habits\n* Work\n** When I am tired, I:\n*** stop [[https://x][coding]] :rest:\n"
        "    #+BEGIN_SRC sh\n    sleep 1\n    #+END_SRC\n    It /helps/.\n"
    )
    assert [(p.text, p.heading_path, p.tags) for p in passages(note, "a.org")] == [
        ("When I am tired, I:", ("Work",), ()),
        ("stop coding", ("Work", "When I am tired, I:"), ("rest",)),
        ("It helps.", ("Work", "When I am tired, I:"), ()),
    ]


@pytest.mark.parametrize(
    "mark", ["#+PRIVATE: t\n* One", "* One\n:PROPERTIES:\n:private: true\n:END:"]
)
def test_an_org_file_can_be_private(mark):
    assert [note.private for note in read(f"{mark}\nA secret.", "a.org")] == [True]


@pytest.mark.parametrize(
    "variant",
    [
        "Fecha;Texto;Etiqueta\n25/3/2024;Si llueve, no salgo.;casa\n2/4/2024;Never lend books.;\n",
        "Notes\n\n" + TABLE,
        "sep=,\n" + TABLE + "\n,,\n",
        TABLE.replace("date,text,tags", "DATE , Text ,Tags"),
        "tags\ttext\tdate\ncasa\tSi llueve, no salgo.\t45376\n\tNever lend books.\t45384\n",
    ],
)
def test_a_table_gives_the_same_thoughts_however_it_was_saved(variant):
    assert days(TABLE, "a.csv") == ["2024-03-25", "2024-04-02"]
    assert passages(variant, "a.csv") == passages(TABLE, "a.csv")


def test_a_separate_column_of_times_completes_the_date():
    [passage] = passages("date,time,text\n2024-03-25,21:30,Hello.", "a.csv")
    assert passage.written_at.isoformat()[:16] == "2024-03-25T21:30"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("2024-03-25,If late, stop", "more cells"),
        ('2024-03-25,"Never closed', "quotation mark"),
        ("03/04/2025,Hello", "--date-order"),
    ],
)
def test_a_row_that_cannot_be_trusted_is_refused_by_line(rows, cause):
    refusal = problem(f"date,text\n2024-01-01,Fine.\n{rows}", "a.csv")
    assert (refusal.line, cause in str(refusal)) == (3, True)


def test_an_unknown_text_column_can_be_named():
    assert "--text-column" in str(problem("when,lesson\n1,Rest.", "a.csv"))
    assert texts("when,lesson\n1,Rest.", "a.csv", text_column="Lesson") == ["Rest."]


def test_json_lines_and_arrays_are_read_alike_and_an_assistants_records_are_not():
    rows = ['{"text": "Rest.", "project": "Home"}', '{"role": "assistant", "content": "Work."}']
    assert (
        texts("\n\n".join(rows), "a.jsonl") == texts(f"[{','.join(rows)}]", "a.json") == ["Rest."]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text": "a"}\n{"text": ', "line 2"),
        ("[" * 100_000, "nested too deeply"),
        ('{"metadata": {}, "entries": [7]}', "not as its app exports"),
    ],
    ids=["cut", "deep", "shape"],
)
def test_broken_json_is_refused_by_cause(content, cause):
    assert cause in str(problem(content, "a.json"))


def test_json_that_holds_no_notes_is_told_apart_from_broken_json():
    assert isinstance(problem('{"theme": "dark"}', "settings.json"), NotNotes)
    assert isinstance(problem('{"name": "x", "description": "A tool"}', "package.json"), NotNotes)


def test_a_zip_is_read_like_a_folder_and_a_bad_member_spares_the_rest():
    inner = zipped({"b.txt": "Two."})
    members = {"v/a.md": "One.", "v/bad.json": "{", "v/in.zip": inner, "v/.git/c.md": "No."}
    items = read(zipped(members | {"v/skip.md": "No."}), "x.zip", exclude=("skip*",))
    assert [(item.member, isinstance(item, Unread)) for item in items] == [
        ("v/a.md", False),
        ("v/bad.json", True),
        ("v/in.zip/b.txt", False),
    ]


def test_an_exclusion_applies_inside_the_folder_that_wraps_a_zip():
    members = {"vault/health/notes/a.md": "No.", "vault/b.md": "Yes."}
    assert texts(zipped(members), "x.zip", exclude=("health/notes/",)) == ["Yes."]


def test_archives_past_a_limit_are_refused():
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.md": "Deep."})})})
    assert "levels deep" in str(problem(nested, "x.zip"))
    assert "expand to more" in str(problem(zipped({"a.csv": "a" * 30 * limits.MB}), "x.zip"))
    assert "unusual way" in str(problem(zipped({"a.md": "A."}, zipfile.ZIP_BZIP2), "x.zip"))
    assert "damaged" in str(problem(zipped({"a.md": "A."})[:-10], "x.zip"))


def test_a_note_past_the_size_limit_is_refused():
    assert "the limit is 8 MB" in str(problem(b"a" * (limits.NOTE_BYTES + 1)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "texto\r\n¿Año?"),
        ("a.jsonl", '{"texto": "¿Año?"}\r\n'),
        ("a.journal", "[2024-03-25 09:00] ¿Año?"),
        ("a.org", "* ¿Año?"),
    ],
)
def test_every_format_is_read_in_every_usual_encoding(name, content, encoding):
    assert texts(content.encode(encoding), name) == ["¿Año?"]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_an_empty_export_is_not_taken_for_an_emptied_journal(name):
    assert "empty" in str(problem("", name))


def test_records_without_a_text_are_warned_of():
    *_, last = read('{"text": "Rest."}\n{"txet": "Walk."}', "a.jsonl")
    assert last.warnings[0].line == 2


def test_a_parsers_own_error_is_one_files_problem():
    assert "could not be parsed" in str(problem("* Task\nSCHEDULED: <2024-13-45 Mon>", "a.org"))
