"""Doubt means private."""

import json

import pytest

from tests.notes.exports_of_apps import chatgpt, keep
from tests.notes.reading import read, zipped

BODY = "\n\nI told the doctor about it today.\n"
PROSE = "This line is ordinary prose about my day.\n\n"


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.org"])
@pytest.mark.parametrize(
    "top",
    [
        *(f"{fence}\nprivate: true\n{fence}" for fence in ("--", "----", "—-", "***", "```")),
        "title: Week one\nprivate: true\n---",
        "---\ntitle: Week one\n\nprivate: true",
        "# Week one\n---\nprivate: true\n---",
        "x---\nprivate: true\n---",
        "--- private: true ---",
        "---\nmeta:\n  private: true\n---",
        "---\nmeta: {mood: low, private: true}\n---",
        "---\nprivate: true\nprivate: false\n---",
        "---\nprivate:\n  - true\n---",
        "---\nprivate: only for me and my therapist\n---",
        "---\ntitle: Therapy: week 1\nprivate: true\ndate: 03/04/2025\n---",
        "---\nsummary: |\n" + "  Line after line of a long summary.\n" * 30 + "private: yes\n---",
        "---\ntags: [health, private]\n---",
        "---\ntags:\n  - health\n  - Privado\n---",
        "---\ntags: health private\n---",
        "---\nvisibility: private\n---",
        *("priavte: true", "isPrivate: true", "private true", "private：true", "**Privada:** sí"),
        *("<!-- private: true -->", "%% private: true %%", '{"private": true}', "private = ture"),
        *("PRIVATE", "# Confidencial", "Notes from the session #private/health"),
        *(
            "# Therapy (private)",
            "[PRIVATE] Notes",
            "Therapy - private",
            "Private and confidential",
        ),
        *("CONFIDENTIAL: nobody else is ever to read this", "secret: true", "#privte"),
        *("#status/private", "---\ntags: [personal/private]\n---", "---\ntags: [privat]\n---"),
        PROSE * 30 + "* Therapy :health:private:",
        PROSE * 3 + "private: true",
        PROSE * 30 + "- A block\n  private:: true",
        *(
            PROSE * 30 + end
            for end in (
                *("#health #private", "It hurt to say it aloud. #personal/privado", "PRIVATE"),
                *("Tags: health, private", "tags:\n- private", "%% #private %%", "private: true"),
                *("<!-- is_private = yes -->", "visibility: private", "```\n#private"),
                *("```\ncode\n```\n#private", "```\n#private\n```js\ncode\n```"),
            )
        ),
    ],
)
def test_what_looks_like_a_mark_keeps_a_note_out_and_is_named(top, name):
    [note] = read(top + BODY, name)
    assert note.private and "looks like a privacy mark" in str(*note.warnings)


@pytest.mark.parametrize(
    "top",
    [
        "---\nprivate: false # for now\n---",
        "---\nprivate:\ntags: [work]\n---",
        "---\ntitle: Private equity\ntags: [private-equity]\npublish: false\n---",
        "---\nprivado: no\npriority: 1\nprice: 1\nprimary: true\n---",
        "Never keep a private key in the repository.",
        "Private lessons cost more: yes, twice as much.",
        "Private: the word that the bank prints on every letter it sends.",
        "Lo hablamos en privado: fue mejor así.",
        *("PRIVATE: no", "Secret: always salt the water.", "#primate #pirate #privacy #privateer"),
        "We looked at two schools (private) and one more near the station.",
        "Source: https://example.com/private/notes",
        "```cpp\nclass A {\nprivate:\n  int x;\n};\n```",
        *(
            PROSE * 30 + end
            for end in (
                *("The manifest says private: true there.", "private: false", "#private-equity"),
                *("```js\n/** @private */\nthis.x = #private\n```", "```\nprivate: true\n```"),
                *("Type `#private` to hide it.", 'See [this](#private) <a href="#private">.'),
            )
        ),
    ],
)
def test_talk_of_privacy_is_no_mark(top):
    assert [note.private for note in read(top + BODY)] == [False]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "[2024-03-01 09:00] Out. @private\n[2024-03-02 09:00] In."),
        ("a.txt", f"[2024-03-01 09:00] Out.\n{PROSE * 12}@private\n[2024-03-02 09:00] In."),
        ("a.csv", "text,Is private\nOut.,x\nIn.,"),
        ("a.csv", "text,tags\nOut.,private\nIn.,work"),
        ("a.csv", "text,visibility\nOut.,private\nIn.,public"),
        ("a.jsonl", '{"text": "Out.", "meta": {"private": true}}\n{"text": "In."}'),
        ("a.jsonl", '{"text": "private: true\\nOut."}\n{"text": "In.", "private": false}'),
        (
            "a.zip",
            zipped(
                {
                    "a.json": keep(textContent="Out.", labels=[{"name": "Privado"}]),
                    "b.json": keep(textContent="In."),
                }
            ),
        ),
    ],
    ids=["jrnl", "long jrnl", "column", "tag", "level", "nested", "record", "keep"],
)
def test_a_marked_entry_stays_out_alone(name, text):
    public = [note for note in read(text, name) if not note.private]
    assert [passage.text for note in public for passage in note.passages] == ["In."]


def test_a_mark_in_one_turn_covers_its_conversation():
    [note] = read(chatgpt(("user", ["Hello."]), ("user", ["private: true\nI cried."])), "a.json")
    assert note.private


def test_a_mark_above_a_journal_covers_all_its_entries():
    assert all(n.private for n in read("private: true\n[2024-03-01 09:00] Out.", "a.journal"))


def test_a_zipped_vault_keeps_its_excluded_files_out():
    settings = json.dumps({"userIgnoreFilters": ["Health/"]})
    files = {"v/.obsidian/app.json": settings, "v/Health/a.md": "Out.", "v/b.md": "In."}
    assert [note.member for note in read(zipped(files), "v.zip")] == ["v/b.md"]
