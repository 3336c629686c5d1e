"""Forgetting erases what was asked: no more, and no less."""

import io
import json
import unicodedata
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from cognition.domain.phrases import Phrases
from cognition.domain.rules import Candidate, Origin, Review, Wording
from cognition.models import (
    Episode,
    Folder,
    Heuristic,
    ModelCall,
    NotRelevant,
    Outcome,
    RuleSearchVector,
    SituationSearchVector,
    Source,
    Thought,
    ThoughtSearchVector,
)
from cognition.notes.forget import forget, wordings
from cognition.notes.ingest import rescan
from cognition.reports.exports import FORMATS, Selection, write
from cognition.reports.invariants import broken_invariants
from cognition.review.wording import owners_rule
from cognition.rules.lineages import add_evidence, add_version, start_lineage
from mindbase.audit import acting
from mindbase.refusals import Refusal, Stale
from semantics import SEARCH_DIMENSIONS
from taxonomy.services.entities import record_entity
from taxonomy.services.vocabulary import add_term, edit_term
from tests.lab.minds import furnish
from tests.minds import OWNER, thought
from tests.notes.minds import present, reread, rule_from, thought_with

RUNS = [f"Ran {km} km in the park this morning with Ana" for km in range(1, 20)]
HIS = "Ran 7 km in the park this morning with Zoltan"


def stored():
    return sorted(Thought.objects.filter(erased=False).values_list("content", flat=True))


def edit(vault, *versions):
    for paragraphs in versions:
        vault.write("a.md", "\n\n".join(paragraphs))
        vault.ingest()


def tables_holding(word):
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT FROM {table} r WHERE folded(r::text) ~ %s", [word])
            found += [table] if cursor.rowcount else []
    return found


def exports():
    for name in FORMATS:
        write(Selection(name), stream := io.BytesIO())
        if name == "markdown":
            zipped = ZipFile(stream)
            yield from (page + zipped.read(page).decode() for page in zipped.namelist())
        else:
            yield stream.getvalue().decode()


def test_a_deleted_line_takes_none_of_the_lines_that_are_like_it(vault, capsys):
    edit(vault, [*RUNS, HIS], RUNS)
    call_command("forget", "--containing", "Zoltan", "--yes")
    assert stored() == sorted(RUNS) and vault.ingest(project="Again").forgotten == 0
    assert "thoughts 1," in (said := capsys.readouterr().out) and "Similar thoughts stay" in said


@pytest.mark.parametrize("forgotten", ["Zoltan", "Ran 20"])
def test_in_a_log_one_line_is_no_wording_of_the_line_that_took_its_place(vault, forgotten):
    edit(vault, [*RUNS, HIS], [*RUNS, RUNS[0].replace("1", "20")])
    assert len(forget(actor=OWNER, containing=[forgotten]).thoughts) == 1


def test_earlier_wordings_go_and_later_ones_stay(vault):
    first = "I owe Zoltan money for the boat."
    second, third = first.replace("money", "cash"), "I owe someone cash for the boat."
    edit(vault, [first, "Rest."], [second, "Rest."], [third, "Rest."])
    reach = forget(actor=OWNER, thought_ids=[thought_with(second).pk])
    assert stored() == [third, "Rest."] and reach.similar == [thought_with(third)]


def test_one_day_of_a_diary_goes_without_the_days_that_say_the_same(vault):
    day = "# 2024-03-0{}\n\nWent running.\n\nWhen the boss calls me late:\n- hang up"
    edit(vault, map(day.format, (1, 2, 3)))
    second = Thought.objects.filter(timestamp__day=2).exclude(content="hang up")
    assert len(forget(actor=OWNER, thought_ids=[t.pk for t in second]).thoughts) == 3
    edit(vault, [*map(day.format, (1, 2, 3)), "More."])
    days = Thought.objects.present().values_list("timestamp__day", flat=True)
    assert sorted(days) == [1, 1, 1, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("text", "held"),
    [
        *((text, True) for text in ("ANA's", "#ana-loans", "AnaDivorce.md", "my_ana2", "Áña")),
        (unicodedata.normalize("NFD", "Ána"), True),
        *((text, False) for text in ("banana", "mañana", "Anabel", "an a")),
    ],
)
def test_a_word_is_found_in_any_spelling_and_in_no_other_word(text, held):
    assert Phrases.of(["Ana"]).occur_in(text) is held


@pytest.fixture
def named_all_over(vault):
    vault.write("Zoltán divorce/lawyer.md", "---\ntags: [zoltan, law]\n---\nKeep receipts.")
    vault.write("Lunch with ZOLTAN.md", "Order the soup.\n\nAsk [[Zoltan|him]] first.")
    vault.write("him.md", "# Zoltan\nHe never pays.\n# Garden\nWater early.")
    vault.write("day.md", "Zoltán called.\n\nZoltanek is the cat.")
    vault.write("Zoltan letters/a.md", "Excluded.")
    vault.ingest(exclude=["zoltan letters/"])
    said = thought_with("Keep receipts")
    candidate = Candidate(Wording("", "keep receipts"), said.content, Origin.STATED, "Zoltan stole")
    with acting(OWNER, "write") as act:
        kept = start_lineage(act, candidate, thought=said, review=Review.APPROVED)
        add_evidence(act, kept, said, candidate)
        act.change(kept, topic="On Zoltan")
        act.change(kept.lineage, shared=True)
        start_lineage(act, owners_rule(action="avoid Zoltan"))
        add_version(
            act, start_lineage(act, owners_rule(action="pay Zoltan")), owners_rule(action="pay")
        )
    Outcome.objects.create(lineage=kept.lineage, heuristic=kept, followed=True, note="Zoltan again")
    term = add_term(actor=OWNER, kind="concept", name="debt", description="As with Zoltan.")[0]
    edit_term(actor=OWNER, term=term, aliases=["zoltan problem"])
    facets = {"BELONGS_TO": ["Zoltan divorce"], "INSTANCE_OF": ["debt"]}
    record_entity(actor=OWNER, kind="decision", name="Sue Zoltan", facets=facets)
    return kept


def test_everywhere_a_word_leaves_every_table_and_export_and_stays_out(vault, named_all_over):
    forget(actor=OWNER, containing=["zoltan"], everywhere=True)
    for file in vault.path.rglob("*.md"):
        file.write_text(file.read_text() + "\n")
    rescan(actor=OWNER)

    assert tables_holding(r"zoltan(?!ek)") == []
    assert not any(map(Phrases.of(["zoltan"]).occur_in, exports()))
    assert present() == [
        *("Ask him first.", "Keep receipts.", "Order the soup.", "Water early."),
        "Zoltanek is the cat.",
    ]
    assert thought_with("receipts").tags == ["law"]
    kept = reread(named_all_over)
    assert (kept.action, kept.rationale, kept.shared) == ("keep receipts", "", True)
    actions = Heuristic.objects.filter(active=True).values_list("action", flat=True)
    assert sorted(actions) == ["keep receipts", "pay"] and broken_invariants() == []


@pytest.mark.parametrize("options", [[], ["--everywhere"]])
def test_the_preview_shows_each_place_whether_it_goes_or_stays(named_all_over, capsys, options):
    call_command("forget", "--containing", "Zoltan", "--dry-run", *options)
    said = capsys.readouterr().out
    places = ("Zoltan stole", "Zoltan again", "On Zoltan", "Sue Zoltan", "Zoltán divorce")
    assert all(text in said for text in (*places, "avoid Zoltan", "zoltanek"))
    assert ("The same words stay" in said) is not bool(options)


def test_no_table_of_a_furnished_mind_keeps_the_word(db):
    furnish("zoltan")
    # The program fills these in, never a person.
    ModelCall.objects.update(model="m", digest="d")
    Source.objects.update(format="markdown", digest="d", slot="s")
    assert len(tables_holding("zoltan")) > 8
    forget(actor=OWNER, containing=["zoltan"], everywhere=True)
    assert tables_holding("zoltan") == []


def test_each_table_with_text_from_a_thought_is_known_to_forget():
    """A new one must be erased in `erasing`, and then named here."""
    tied = {
        model.__name__
        for model in apps.get_models()
        if not model._meta.proxy
        and any(field.related_model is Thought for field in model._meta.get_fields())
        and any(field.get_internal_type() == "TextField" for field in model._meta.fields)
    }
    assert tied == {
        *("Episode", "Evidence", "ModelCall", "Node", "NotRelevant", "Outcome", "Reading", "Source")
    }


def test_episodes_turned_down_answers_and_search_vectors_go_with_their_thought(db):
    said, other = thought("I lent Zoltan money."), thought("Rest.")
    Episode.objects.create(thought=said, deed="lent Zoltan money", quote=said.content)
    for about, situation in ((said, "Should I lend?"), (other, "Zoltan is at the door")):
        NotRelevant.objects.create(thought=about, situation=situation)
    indexed = {ThoughtSearchVector: said, RuleSearchVector: rule_from(said)}
    indexed[SituationSearchVector] = NotRelevant.objects.get(thought=other)
    for model, row in indexed.items():
        model.objects.create(row=row, start=0, end=1, vector=[1.0] * SEARCH_DIMENSIONS)
    forget(actor=OWNER, containing=["Zoltan"], everywhere=True)
    assert not any(model.objects.exists() for model in (Episode, NotRelevant, *indexed))


@pytest.mark.parametrize("title", ["Zoltan came to lunch.", "Lunch with Zoltan"])
def test_an_entrys_first_words_go_as_its_title_too_and_the_rest_stays(vault, title):
    entry = {"title": title, "body": "The soup was good.", "date": "2024-03-01", "time": "09:00"}
    export = json.dumps({"tags": {}, "entries": [entry | {"starred": False}]})
    vault.write("a.json", export)
    vault.ingest()
    forget(actor=OWNER, containing=["Zoltan"])
    vault.write("a.json", export + "\n")
    vault.ingest()
    assert (present(), tables_holding("zoltan")) == (["The soup was good."], [])


def test_a_folder_named_after_the_word_is_no_longer_remembered(vault):
    vault.write("a.md", "Rest.")
    vault.ingest()
    reach = forget(actor=OWNER, containing=["vault"], everywhere=True)
    assert reach.dropped_folders and not Folder.objects.exists() and present() == ["Rest."]


def test_a_request_that_cannot_be_met_says_why_and_erases_nothing(db):
    rule = rule_from(thought("Avoid Zoltan.", tags=["zorka"]))
    for words, cause in (("?!", "one word"), ("Zolt", "are: zoltan"), ("zorka", "other places")):
        with pytest.raises(CommandError, match=cause):
            call_command("forget", "--containing", words, "--yes")
    with pytest.raises(Refusal, match="edit them out"):
        forget(actor=OWNER, containing=["Zoltan"], everywhere=True, keep_rules=[rule.pk])
    seal = forget(actor=OWNER, containing=["Zoltan"], dry_run=True).seal
    thought("Zoltan is another man here.")
    with pytest.raises(Stale):
        forget(actor=OWNER, containing=["Zoltan"], seal=seal)
    assert len(present()) == 2


def test_the_lab_and_the_api_forget_a_name_too(named_all_over, lab, api):
    preview = api.post("/forget", {"containing": ["Zoltan"]}).json()
    assert any("Zoltan stole" in line for line in preview["mentions"])
    assert "database server" in preview["out_of_reach"]
    page = lab.get(url := reverse("forget-words") + "?words=Zoltan")
    assert all(text in page.text for text in ("He never pays", "Zoltan stole", "avoid Zoltan"))
    lab.post(url, {"seal": page.context["reach"].seal})
    assert tables_holding(r"zoltan(?!ek)") == []


def test_comparisons_grow_in_step_with_the_thoughts(vault, monkeypatch):
    def compared(name, count):
        lines = [f"{name} {n} met {n + 1} by gate {n + 2} at {n + 3}" for n in range(count)]
        for ending in ("", " again"):
            vault.write(f"{name}.md", "\n\n".join(f"{line}{ending}" for line in lines))
            vault.ingest()
        named = Thought.objects.present().filter(source=f"{name}.md").order_by("pk")[::2]
        counters = [Mock(wraps=wordings.likeness), Mock(wraps=wordings.are_alike)]
        with monkeypatch.context() as patch:
            patch.setattr(wordings, "likeness", counters[0])
            patch.setattr(wordings, "are_alike", counters[1])
            reach = forget(actor=OWNER, thought_ids=[t.pk for t in named], dry_run=True)
        assert len(reach.thoughts) == count
        return sum(counter.call_count for counter in counters)

    assert compared("Ana", 120) < 2.5 * compared("Bea", 60)
