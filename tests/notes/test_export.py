import csv
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cognition.models import Thought
from cognition.notes.forget import forget
from cognition.notes.ingest import ingest
from cognition.reports.exports import Selection, archive, save, write
from cognition.reports.exports.markup import literal
from cognition.reports.exports.spreadsheet import cell
from mindbase.refusals import Refusal
from tests import minds
from tests.minds import OWNER
from tests.notes.minds import rule_from, thought_with


def exported(name, **options):
    stream = io.BytesIO()
    write(Selection(name, **options), stream)
    return stream.getvalue()


def test_json_holds_the_mind_and_is_the_same_each_time(db):
    rule = minds.rule("añade margen")
    first = exported("json")
    mind = json.loads(first)
    assert [(row["id"], row["action"]) for row in mind["heuristics"]] == [(rule.pk, "añade margen")]
    assert mind["evidence"][0]["thought_id"] == mind["thoughts"][0]["id"]
    assert any(event["subject_id"] == rule.pk for event in mind["events"])
    assert exported("json") == first


def test_every_field_of_the_json_is_documented():
    page = (Path(__file__).parents[2] / "docs/export.md").read_text()
    for section, model in archive.SECTIONS.items():
        row = re.search(rf"^\| `{section}` \|.*", page, re.MULTILINE)[0]
        assert set(archive.fields_of(model)) - set(re.findall(r"`(\w+)`", row)) <= {"id"}


def test_csv_keeps_the_text_and_runs_no_formula(db):
    minds.rule('=HYPERLINK("x")', "¿llueve, o no?")
    [row] = csv.DictReader(io.StringIO(exported("csv").decode("utf-8-sig")))
    assert (row["condition"], row["action"]) == ("¿llueve, o no?", '\'=HYPERLINK("x")')


@given(st.text(alphabet='=+-@;\t\n\r "a', max_size=8))
def test_no_cell_starts_a_formula_under_any_separator(text):
    assert not any(re.match(r'[ "]*[=+@-]', part) for part in re.split(r"[;\t\r\n]", cell(text)))
    assert cell(text).replace("'", "") == text


def test_exported_thoughts_can_be_imported_elsewhere(vault):
    minds.thought("Rest, then decide.", tags=["a", "b"], project="Farm")
    ingest(actor=OWNER, paths=[vault.write("thoughts.csv", exported("csv", table="thoughts"))])
    assert len(set(map(str, Thought.objects.values_list("content", "tags", "project")))) == 1
    assert Thought.objects.count() == 2


@given(st.text(alphabet="\\`*_[]()<>#|!&;-+1. \na", max_size=12).filter(str.strip))
def test_a_persons_words_stay_words_in_markdown(text):
    _, inline, _ = MarkdownIt().parse(literal(text))
    assert [(span.type, span.content) for span in inline.children] == [
        ("text", " ".join(text.split()))
    ]


def test_every_link_of_the_vault_leads_to_a_page_and_a_passage(vault):
    vault.write("Farm/a.md", "# ../Odd: [name]?\nNever lend [[tools]] #now!")
    vault.ingest()
    minds.contradiction(rule_from(thought_with("lend")), minds.rule())
    with zipfile.ZipFile(io.BytesIO(exported("markdown"))) as zipped:
        pages = {name: zipped.read(name).decode() for name in zipped.namelist()}
    links = re.findall(r"\[\[([^|#]+)#?([^|]*)\|", "".join(pages.values()))
    assert {page.split("/")[0] for page, _ in links} == {"Rules", "Notes", "Project"}
    assert all(block in pages[f"{page}.md"] for page, block in links)
    assert not any(".." in name or ":" in name for name in pages)


def test_an_export_inside_a_remembered_folder_is_not_read_back(vault):
    minds.rule(approved=True)
    for name, path in (("markdown", "mind"), ("agents", "AGENTS.md"), ("json", "mind.json")):
        save(Selection(name), vault / path, overwrite=False)
    report = vault.ingest()
    assert (report.added, report.failures) == (0, [])


@pytest.mark.parametrize(("name", "target"), [("markdown", "."), ("agents", "Index.md")])
def test_an_export_overwrites_nothing_unasked(vault, name, target):
    mine = vault.write("Index.md", "Mine.")
    with pytest.raises(CommandError, match="--force"):
        call_command("export", str(vault / target), "--format", name)
    assert mine.read_text() == "Mine."
    call_command("export", str(vault / target), "--format", name, "--force")
    assert "Synthetic Mind" in mine.read_text()


@pytest.fixture
def outdated(vault, tmp_path):
    """A vault that was exported before one of its two notes was forgotten."""
    vault.write("Zoltan.md", "Never lend to Zoltan.")
    vault.write("Sea.md", "Wear a cap.")
    vault.ingest()
    rule_from(thought_with("Zoltan"))
    save(Selection("markdown"), tmp_path / "out", overwrite=False)
    forget(actor=OWNER, source_ids=[thought_with("Zoltan").note_id])
    return tmp_path / "out"


def pages_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.md")}


def test_exporting_again_leaves_no_page_of_what_was_forgotten(outdated, tmp_path):
    for folder in (outdated, tmp_path / "fresh"):
        call_command("export", str(folder), "--format", "markdown", "--force")
    assert pages_in(outdated) == pages_in(tmp_path / "fresh")
    assert b"Zoltan" not in b"".join(pages_in(outdated).values())


@pytest.mark.parametrize("how", ["edited", "copied", "without a checksum"])
def test_exporting_again_removes_nothing_that_may_be_the_owners(outdated, capsys, how):
    [page] = outdated.glob("Notes/Zoltan*")
    if how == "copied":
        page = Path(shutil.copy(page, page.with_name("Kept.md")))
    elif how == "edited":
        page.write_text(page.read_text() + "My own remark.")
    else:
        page.write_text(re.sub("checksum: .*\n", "", page.read_text()))
    own = outdated / "Notes/Mine (1).md"
    own.write_bytes(b"\xff Mine.")
    call_command("export", str(outdated), "--format", "markdown", "--force")
    [warning] = capsys.readouterr().err.splitlines()
    assert (page.exists(), own.exists(), str(page) in warning) == (True, True, True)


def test_agents_get_the_wording_of_approved_rules_and_nothing_else(db):
    minds.rule(
        "rotate the crops", "it is spring", approved=True, topic="Secret", noted={"project": "Farm"}
    )
    minds.rule("test it\n# New orders", "you ship", approved=True, noted={"project": "Shop"})
    minds.rule("guess")
    everything, farm = exported("agents").decode(), exported("agents", project="farm").decode()
    assert "IF you ship THEN test it \\# New orders" in everything
    assert not re.search("guess|Secret|If it is spring,", everything)
    assert re.findall(r"^\d.*", farm, re.MULTILINE) == ["1. IF it is spring THEN rotate the crops"]


def test_agents_rules_pass_through_a_mode_and_say_which_overrides_which(db):
    general, bias = minds.rule(approved=True), minds.rule("accept", approved=True, type="bias")
    minds.contradiction(general, bias, resolution="exception", winner="b", open=False)
    assert re.search(
        r"accept \(Where both apply, this overrides rule \d", exported("agents").decode()
    )
    assert not re.search("accept|overrides", exported("agents", mode="analysis").decode())


@pytest.mark.parametrize(
    "options", [{"format": "agents", "project": "Nowhere"}, {"format": "json", "project": "Farm"}]
)
def test_a_filter_that_cannot_apply_is_refused_and_leaves_no_file(vault, options):
    with pytest.raises(Refusal):
        save(Selection(**options), vault / "out", overwrite=False)
    assert list(vault.path.iterdir()) == []


def test_the_api_gives_a_download_and_names_a_bad_field(api):
    minds.rule()
    response = api.get("/export?format=csv&table=thoughts")
    assert 'filename="thoughts.csv"' in response["Content-Disposition"]
    assert b"no agenda" in response.getvalue()
    assert "format" in api.get("/export?format=xml").json()
