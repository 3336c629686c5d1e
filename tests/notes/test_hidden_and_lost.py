"""Text that shows is read, and text that is hidden or retracted is not."""

import json

import pytest

from cognition.notes.importers.problems import NotNotes
from tests.notes.exports_of_apps import chatgpt, day_one, keep
from tests.notes.reading import passages, problem, read, texts, zipped

RULE = "Never swim alone."


@pytest.mark.parametrize(
    "written",
    [
        f"## Sea\n\t- {RULE}",
        f"## Sea\n    1. {RULE}",
        f"title:: Sea\n\t- {RULE}",
        f"Sea\n\t- {RULE}",
        f"\t{RULE}",
        f"# {RULE}",
        f"- [-] Dive.\n- CANCELED Dive.\n- {RULE}",
        f"~~Dive.\n\nDive deep.~~\n\n{RULE}",
        "Never {--dive--}{++swim++} {~~here~>alone~~}.{>>Or dive.<<}",
        f"D\u0336i\u0336v\u0336e\u0336 {RULE}",
        f"[//]: # (Dive.)\n\n{RULE} `= this.file.name` @@comment:Dive.@@",
        f"\\begin{{align*}}\nx\n\\end{{align*}}\n\n\\[\ny\n\\]\n{RULE}",
        f"{RULE}\n---",
        f"$$\nx = 1\n$$ ^sum\n\n{RULE}",
        f"$$\\begin{{cases}}\nx\n\n- y\n\\end{{cases}}$$\n{RULE}",
        f"$$ x = 1\n\n+ y $$\n\n{RULE}",
        f"$$x^2$$ {RULE}",
        f"> $$\n> x\n> $$\n\n{RULE}",
        f"$$\n\n{RULE}",
        f":PROPERTIES:\n\n{RULE}",
        f"~~~~~~~~\n{RULE}\n~~~~~~~~",
        f"```ad-tip\n{RULE}\n```",
        f"#+BEGIN_LESSON\n{RULE}\n#+END_LESSON",
        f"> [!warning|left]- \n> {RULE}",
        f"<Section>\n**{RULE}**\n</Section>",
        f'{{{{<notice type="info">}}}}\n{RULE}\n{{{{</notice>}}}}',
        "Never {{cloze swim}} alone.",
        "Never {{c1::swim::a verb}} alone.",
        f"- IN-PROGRESS [#A] {RULE}\n  logseq.color:: red",
        "Never [swim]({% post_url 2020-01-01-sea %}) alone.\n{: .note }",
        f"---\nexcalidraw-plugin: raw\n---\n{RULE}\n# Text Elements\nA box ^x1",
        f"---\ntitle: a: b\n{RULE}\n---",
    ],
)
def test_no_markup_swallows_the_text_near_it(written):
    found = [p for p in passages(written) if p.text != ":PROPERTIES:"]
    assert [(p.text, p.quoted) for p in found] == [(RULE, False)]


def test_a_property_that_is_a_sentence_is_read():
    assert texts(f"mood:: low\nlesson:: {RULE}") == [f"lesson: {RULE}"]


@pytest.mark.parametrize(
    "hidden",
    [
        "%%Dive in.%%",
        "%% Dive in.\n\n- And again. %%",
        "<!-- Dive in.\n\nAnd again. -->",
        "<del>Dive in.</del>",
        "<STRIKE>Dive in.\n\nAnd again.</STRIKE>",
        "~~Dive in. ~~",
        '<span style="text-decoration: line-through">Dive in.</span>',
        "<div hidden>Dive in.</div>",
        "<%* tR += 'Dive in.'\n\nlet x %>",
        "{% comment %}Dive in.{% endcomment %}",
        "{{< highlight go >}}\ndive in\n{{< /highlight >}}",
        '{{<img src="a.png" caption="Dive [in](/x)">}}',
        "{/* Dive in. */}",
    ],
)
def test_hidden_or_struck_text_is_left_out_wherever_it_starts(hidden):
    assert texts(f"Before.{hidden} After.") == ["Before. After."]
    assert texts(f"Before.\n\n{hidden}\n\nAfter.") == ["Before.", "After."]


@pytest.mark.parametrize(
    "written",
    [
        "It costs $5, or $$ at night, or $$$ in August.",
        "I was 100%% sure, then 50%% sure.",
        "[Monday]: dentist",
        "Status: never again",
        "Date: with Sam at the pier",
    ],
)
def test_what_only_looks_like_markup_stays(written):
    assert texts(written) == [written]


def test_a_mark_inside_code_opens_nothing():
    assert texts("Type `%%` once.\n\n```\n%%\n```\n\nThen `%%` again.") == [
        "Type %% once.",
        "Then %% again.",
    ]


@pytest.mark.parametrize("mark", ["```", "~~~", "%%", "<!--"])
@pytest.mark.parametrize("parting", ["\n\n", "\n- ", "\n## Sea\n", "\n\n```js\nlet x\n```\n"])
def test_a_mark_that_is_never_closed_takes_one_paragraph_and_is_warned_of(mark, parting):
    [note] = read(f"Before.\n\n{mark}\nmake all\nmake test{parting}{RULE}")
    assert [p.text for p in note.passages] == ["Before.", RULE]
    assert mark in str(note.warnings[0])


@pytest.mark.parametrize("code", ["", "make all\n", "make all\n\n"])
@pytest.mark.parametrize("later", ["", "\n\n```js\nlet x\n```"])
def test_a_fence_that_is_never_closed_takes_no_sentence(code, later):
    assert texts(f"```sh\n{code}{RULE}{later}") == [RULE]


def test_both_sides_of_a_merge_conflict_are_read_with_a_warning():
    [note] = read(
        "Top.\n<<<<<<< HEAD\nMine\n||||||| base\nOld\n=======\nTheirs\n>>>>>>> main\nEnd."
    )
    assert [p.text for p in note.passages] == ["Top.", "Mine", "Theirs", "End."]
    assert "conflict" in str(note.warnings[0])


def test_a_heading_with_nothing_below_is_a_thought_unless_it_is_a_bare_label():
    note = "# Day\n## Never swim after dark\n## Gratitude\n## What went well?\n## Food\nSoup."
    assert texts(note) == ["Never swim after dark", "Soup."]
    assert texts("# Never swim alone") == ["Never swim alone"]


def test_a_cell_that_has_no_column_is_warned_of():
    assert "three" in str(read("|a|b|\n|-|-|\n|one|two|three|")[0].warnings[0])
    assert not read("a|b\n-|-\n|one|two\\|three||")[0].warnings


def test_a_link_with_a_label_does_not_split_a_table_cell():
    assert texts("|Who|Do|\n|-|-|\n|[[People/Ana|Ana]]|call first|") == ["Who: Ana; Do: call first"]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("Añado más. ".encode() + b"\xbfS\xed?", "Añado más. ¿Sí?"),
        ("Más".encode() + b"\xc3", "MásÃ"),
        ("“SÍ” y más".encode("cp1252"), "“SÍ” y más"),
    ],
)
def test_a_stray_byte_spoils_no_other_accent(data, text):
    assert texts(data) == [text]


def test_the_first_sentence_of_an_entry_is_read_though_its_app_made_it_a_title():
    entry = {"title": "No more night swims", "body": "Too cold.", "starred": False}
    expected = ["No more night swims", "Too cold."]
    assert texts(json.dumps({"entries": [entry]}), "a.json") == expected
    assert texts(day_one(("A", "# No more night swims\nToo cold.", 1)), "a.json") == expected
    assert texts(keep(title=RULE, textContent="Too cold."), "a.json") == [RULE, "Too cold."]
    assert texts(keep(title=RULE, textContent=f"{RULE} Ever."), "a.json") == [f"{RULE} Ever."]


def test_every_conversation_is_read_however_the_export_is_wrapped():
    [timed], [untimed] = (json.loads(chatgpt(("user", [t]))) for t in ("I ran.", "I swam."))
    del untimed["create_time"]
    talks = [timed, untimed, {"id": "empty"}]
    for export in (talks, {"conversations": talks}):
        assert texts(json.dumps(export), "a.json") == ["I ran.", "I swam."]


def test_quotation_marks_in_a_tab_separated_file_may_be_the_writers():
    rows = ['"Soon" is never.', '"Unclosed', "Plain."]
    assert texts("id\ttext\n" + "".join(f"1\t{row}\n" for row in rows), "a.tsv") == rows


def test_org_leaves_out_what_is_struck_or_commented_and_reads_tables_and_file_tags():
    note = (
        "#+FILETAGS: :sea:health:\n+Dive in.+ Add 1 + 2 + 3.\n:NOTES:\n:END:\n"
        "* TODO COMMENT Old\nDive.\n** Deep\n"
        "* Kit\n|---+---|\n| what | why |\n|---+---|\n| cap | cold |\n|---+---|\n| fins | speed |\n"
        "\n| no | header |\n"
    )
    assert texts(note, "a.org") == [
        *("Add 1 + 2 + 3.", "Kit"),
        *("what: cap; why: cold", "what: fins; why: speed", "no; header"),
    ]
    assert passages(note, "a.org")[0].tags == ("sea", "health")


def test_a_drawing_without_prose_is_no_note():
    drawing = "---\nexcalidraw-plugin: parsed\n---\n==⚠  Switch view. ⚠==\n%%\n# Drawing\nx\n%%"
    assert isinstance(problem(drawing), NotNotes)


def test_a_zipped_vault_keeps_out_its_templates():
    files = {
        "v/.obsidian/templates.json": '{"folder": "Forms/"}',
        "v/.obsidian/daily-notes.json": '{"template": "Meta/Day"}',
        "v/Forms/a.md": "No.",
        "v/Meta/Day.md": "No.",
        "v/Formstone.md": "Yes.",
    }
    assert texts(zipped(files), "v.zip") == ["Yes."]


@pytest.mark.parametrize("name", ["a.mdx", "a.Rmd", "a.qmd"])
def test_the_markdown_of_site_generators_is_read(name):
    assert texts(f"import A from './a'\n\n<A b='c' />\n\n```{{r}}\nx\n```\n{RULE}", name) == [RULE]
