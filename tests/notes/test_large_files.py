"""Files that come in several parts, and the limits. Both are made small here."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.notes.importers import json_reader, limits, text
from cognition.notes.importers.json_reader import JsonReader
from cognition.notes.importers.problems import NotNotes, Problem
from tests.notes.reading import problem, read, texts, zipped

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


def values_in(source, size):
    parts = (source[start : start + size] for start in range(0, len(source), size))
    return [(line, value) for line, _, value in JsonReader(parts).values()]


@given(st.lists(VALUES), st.integers(1, 200), st.sampled_from([None, 1]))
def test_json_in_parts_is_the_json_whole(monkeypatch, values, size, indent):
    monkeypatch.setattr(json_reader, "LOOKAHEAD", 50)
    source = json.dumps(values, indent=indent)
    found = values_in(source, size)
    assert [value for _, value in found] == values
    assert found == values_in(source, len(source))


@pytest.mark.parametrize(
    "source", ["[1,]", "[1 2]", '{"a" 1}', '{"a": 1,}', "{1: 2}", '["a', "[[1]", '["\\x"]', "nul"]
)
def test_json_in_parts_is_refused_where_the_whole_would_be(source):
    with pytest.raises(Problem, match=r"not valid JSON.*line 3"):
        values_in(f"\n\n{source}", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_no_letter_is_lost_between_parts(monkeypatch, encoding):
    monkeypatch.setattr(text, "PART_BYTES", 37)
    said = [f"El año {number}, ¿qué pasó?" for number in range(50)]
    lines = "".join(json.dumps({"text": line}, ensure_ascii=False) + "\r\n" for line in said)
    assert texts(lines.encode(encoding), "a.jsonl") == said


def conversation(number):
    turns = {"user": f"Turn {number}.", "assistant": "Words 🙂 " * 5000}
    mapping = {
        role: {"message": {"author": {"role": role}, "content": {"parts": [said]}}}
        for role, said in turns.items()
    }
    return {"id": str(number), "create_time": 1700000000, "mapping": mapping}


@pytest.mark.parametrize("name", ["conversations.json", "export.zip"])
def test_an_export_is_never_held_whole(monkeypatch, name):
    monkeypatch.setattr(text, "PART_BYTES", 2**16)
    export = json.dumps([conversation(number) for number in range(100)]).encode()
    content = zipped({"conversations.json": export}) if name.endswith(".zip") else export
    read(json.dumps([conversation(0)]), "imports.json")
    tracemalloc.start()
    try:
        found = texts(content, name)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(found) == 100
    assert peak < len(export) / 4


MANY = {
    "a.csv": lambda count: "text\n" + "Rest.\n" * count,
    "a.jsonl": lambda count: '{"text": "Rest."}\n' * count,
    "a.json": lambda count: json.dumps({"metadata": {}, "entries": [{"text": "Rest."}] * count}),
    "list.md": lambda count: "- Rest.\n" * count,
    "table.md": lambda count: "| a |\n|---|\n" + "| Rest. |\n" * count,
}


@pytest.mark.parametrize("name", MANY)
def test_too_many_passages_are_refused_and_none_is_cut_off(monkeypatch, name):
    monkeypatch.setattr(limits, "FILE_PASSAGES" if name.endswith(".md") else "FILE_ENTRIES", 20)
    monkeypatch.setattr(limits, "TEXT_BLOCKS", 24)
    assert len(texts(MANY[name](20), name)) == 20
    assert "paragraphs or entries" in str(problem(MANY[name](21), name))


def test_the_markup_of_a_whole_note_is_never_held_at_once(monkeypatch):
    monkeypatch.setattr(text, "PART_BYTES", 2**16)
    note = "I **ran** and *swam* by [the pier](x), then `slept`.\n\n" * 300
    read("Loads *the parser*.")
    tracemalloc.start()
    try:
        found = texts(note)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(found) == 300
    assert peak < 4000 * len(found)


@pytest.mark.parametrize(("limit", "cause"), [("TEXT_LINES", "lines"), ("PARAGRAPH_SPANS", "long")])
def test_too_many_lines_are_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 20)
    assert cause in str(problem("Rest.\n" * 30))


def test_a_long_list_is_refused_while_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BLOCKS", 20)
    for name in ("list.md", "table.md"):
        assert "over 20 paragraphs" in str(problem(MANY[name](40), name))


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_too_much_text_is_refused_but_other_data_is_no_fault(monkeypatch, name):
    monkeypatch.setattr(limits, "KEPT_CHARACTERS", 100)
    assert "MB of text" in str(problem(MANY[name](30), name))
    if name != "a.json":
        assert isinstance(problem(MANY[name](30).replace("text", "price"), name), NotNotes)
