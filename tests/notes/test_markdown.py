import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.notes.importers import limits
from cognition.notes.importers.formats import SUFFIXES, Unread
from cognition.notes.importers.problems import NotNotes
from tests.notes.reading import days, passages, problem, read, texts

SPANISH = "---\nfecha: 2024-03-25\n---\n# Año\n\nSi llueve, no salgo.\n¿Mañana? “Quizá”.\n"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("**Never** _lend_ [books](https://example.org).", "Never lend books."),
        ("If it rains,\nstay in.", "If it rains, stay in."),
        ("If I travel to\nMadrid, I go by train.", "If I travel to Madrid, I go by train."),
        ("Never lend books\nAlways lock up", "Never lend books\nAlways lock up"),
        ("Ask [[People/Ana|Ana]] about [[Money#Tax]].", "Ask Ana about Money."),
        ("Save first. ![[chart.png]] ![a chart](c.png)", "Save first."),
        ("Run `git commit #1 [[x]]` daily.", "Run git commit #1 [[x]] daily."),
        ("Pay ~~never~~ ==on time==.[^1] ^a1b2", "Pay on time."),
        ("Prefer <b>List<String></b> <!-- why? -->here.", "Prefer List<String> here."),
        ("Rest %%but hide this%% often.", "Rest often."),
        ("- [x] Call first.", "Call first."),
        ("- TODO Call first.\n  id:: 64a1\n  :LOGBOOK:\n  CLOCK: x\n  :END:", "Call first."),
        ("Check #backups weekly. #ops #home/it", "Check backups weekly."),
        ("<div><p>Walk daily.</p><pre>code()</pre></div>", "Walk daily."),
        ("| When | Do |\n|---|---|\n| tired | sleep |", "When: tired; Do: sleep"),
        ("---\n\nBetween two rules.\n\n---\n", "Between two rules."),
    ],
)
def test_a_passage_is_plain_text(written, plain):
    assert texts(written) == [plain]


@pytest.mark.parametrize(
    "code",
    [
        "```python\nif late: stop()\n```",
        "~~~\nIf late, stop.\n~~~",
        "    if late: stop()",
        "- ```\nif late: stop()\n  ```",
        "- #+BEGIN_QUERY\n  {:query late}\n  #+END_QUERY",
        "$$\nx = late\n$$",
        "- Day\n  template:: day\n  - If late, stop.",
        "<!--\nlate\n-->",
        "%%\nlate\n\nlater\n%%",
    ],
)
def test_code_and_comments_are_no_thoughts(code):
    assert texts(f"Before.\n\n{code}\n\nAfter.") == ["Before.", "After."]


def test_a_passage_knows_its_headings_tags_and_links():
    note = "---\ntags: [home]\n---\n# Money\n## Tax\nAsk [[Ana]]. #tax\n## Loans\nNever."
    assert [(p.heading_path, p.tags, p.links) for p in passages(note)] == [
        (("Money", "Tax"), ("home", "tax"), ("Ana",)),
        (("Money", "Loans"), ("home",), ()),
    ]


def test_a_list_item_keeps_the_lead_in_that_it_continues():
    note = (
        "# Habits\nNever:\n- lend books.\n  - They do not come back.\n\n"
        "It took years. When asking for a meeting:\n- give the purpose\n\n"
        "That is all.\n- Sleep well."
    )
    assert [(p.text, p.heading_path[1:]) for p in passages(note)] == [
        ("lend books.", ("Never:",)),
        ("They do not come back.", ()),
        ("It took years. When asking for a meeting:", ()),
        ("give the purpose", ("When asking for a meeting:",)),
        ("That is all.", ()),
        ("Sleep well.", ()),
    ]


@pytest.mark.parametrize(
    ("written", "quoted"),
    [
        ("> Never apologise.", True),
        ("> - Never apologise.", True),
        ("> [!quote]\n> Never apologise.", True),
        ("- #+BEGIN_QUOTE\n  Never apologise.\n  #+END_QUOTE", True),
        ("<blockquote>Never apologise.</blockquote>", True),
        ("“Never apologise, never explain.” — a sailor", True),
        ("---\ntags: [clippings]\n---\nNever apologise.", True),
        ("---\nvoice: quoted\n---\nNever apologise.", True),
        ("> [!tip]\n> Never apologise.", False),
        ('I never say "that is not my problem at all".', False),
    ],
)
def test_a_quotation_is_not_the_owners_voice(written, quoted):
    assert [passage.quoted for passage in passages(written)] == [quoted]


@pytest.mark.parametrize(
    "top",
    [
        "---\nprivate: true\n---",
        "\ufeff\n---\r\nPrivate: 'Yes'\r\n---",
        "---\nprivado: sí\n...",
        "+++\nprivate = true\n+++",
        "private:: true",
        "private: true",
        "- One block\n  private:: true",
        "---\nprivate: true\ndate: 03/04/2025\n---",
    ],
)
def test_a_note_marked_private_is_private_however_it_is_spelled(top):
    assert [note.private for note in read(f"{top}\n\nA secret.")] == [True]


@pytest.mark.parametrize(
    "top", ["---\ntitle: a: b\nprivate: true\n---", "---\nprivate: true", "---\nprivate:true\n---"]
)
def test_unreadable_front_matter_does_not_leak_a_private_note(top):
    assert [note.private for note in read(f"{top}\n\nA secret.")] == [True]


def test_a_note_that_is_not_private_goes_in_despite_sloppy_front_matter():
    assert days("---\ntitle: Monday: a plan\ndate: 2024-03-25\n---\nHello.") == ["2024-03-25"]
    assert not read("---\nprivate: false\n---\nHello.")[0].private
    assert not read("```rust\nprivate::Sealed\n```")[0].private


@pytest.mark.parametrize(
    "data",
    [
        SPANISH.encode("utf-8-sig"),
        SPANISH.encode("utf-16"),
        SPANISH.encode("cp1252"),
        SPANISH.replace("\n", "\r\n").encode(),
        SPANISH.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", SPANISH).encode(),
    ],
)
def test_encodings_and_line_ends_give_the_same_note(data):
    assert texts(data) == ["Si llueve, no salgo. ¿Mañana? “Quizá”."]
    assert read(data) == read(SPANISH)


def test_a_binary_file_is_refused_by_cause():
    assert "readable text" in str(problem(bytes(range(32)) * 20))


def test_plain_text_keeps_what_markdown_would_take_for_markup():
    note = "    Indented, 2*3*4 is 24.\n-----\n\n• Buy less.\n• Walk more."
    assert texts(note, "a.txt") == ["Indented, 2*3*4 is 24.", "Buy less.", "Walk more."]


def test_a_very_long_paragraph_is_split_between_sentences_and_loses_nothing():
    paragraph = " ".join(f"Sentence number {n} is here." for n in range(600))
    parts = texts(paragraph)
    assert " ".join(parts) == paragraph
    assert all(len(part) <= limits.PASSAGE_CHARACTERS and part.endswith(".") for part in parts)


def test_a_list_is_read_to_the_stated_depth_and_refused_beyond():
    def nested(depth):
        return "\n".join(f"{'  ' * level}- Level {level}." for level in range(depth))

    assert len(texts(nested(limits.LIST_DEPTH))) == limits.LIST_DEPTH
    assert "levels deep" in str(problem(nested(limits.LIST_DEPTH + 5)))


def test_a_drawing_is_no_note():
    assert isinstance(problem("---\nexcalidraw-plugin: parsed\n---\n# Text"), NotNotes)


PIECES = [
    *("# ", "- ", "> ", "* ", "\n", "\n\n", "  ", "---\n", "```", "[[", "]]", "|", "::", ":", '"'),
    *("<p>", "[", "]", "{", "}", ",", "text", "date", "2024-03-09", " 10:30", "ñ", "\x00", "#a"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_in_any_format_gives_storable_passages_or_a_cause(text):
    for suffix in SUFFIXES:
        for item in read(text, f"a{suffix}"):
            said = (
                [str(item.problem)] if isinstance(item, Unread) else [p.text for p in item.passages]
            )
            assert all(part.strip() and "\x00" not in part for part in said)
