import os
import subprocess
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from cognition.domain.rules import Review
from cognition.inference.pipeline import infer
from cognition.models import (
    Evidence,
    Heuristic,
    ModelCall,
    Outcome,
    Reading,
    RuleVector,
    Source,
    Thought,
    ThoughtVector,
)
from cognition.notes.forget import forget
from cognition.notes.ingest import ingest, rescan
from cognition.review.feedback import modify
from cognition.review.undo import undo
from mindbase.models import Event
from mindbase.refusals import Forbidden, Missing, Refusal, Stale
from mindsite.cluster.programs import installed_programs
from taxonomy.models import Node
from tests import minds
from tests.minds import AGENT, OWNER
from tests.notes.exports_of_apps import day_one
from tests.notes.minds import present, reread, rule_from, thought_with

SECRET = "Never lend money to Zoltan."
NOTE = f"{SECRET}\n\nAlways lock the door.\n\nWalk every single day."
RECORD = """---
tags: [zoltan-loans]
---
# Cut Zoltan off
## Context
Money is tight.

Zoltan never pays back. See [[Zoltan]].
## Decision
If Zoltan asks for a loan, refuse it, because Zoltan never pays.

When Zoltan calls:
- keep it short
"""


def dump():
    database = urlsplit(os.environ["DATABASE_URL"])._replace(
        path=f"/{connection.settings_dict['NAME']}"
    )
    command = [installed_programs() / "pg_dump", database.geturl()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def forget_thought(words, **options):
    return forget(actor=OWNER, thought_ids=[thought_with(words).pk], **options)


def forget_source(words, **options):
    return forget(actor=OWNER, source_ids=[thought_with(words).note_id], **options)


@pytest.mark.django_db(transaction=True)
def test_after_forgetting_a_source_a_database_dump_no_longer_holds_its_text(vault, scripted_models):
    vault.write("Zoltan.md", RECORD)
    vault.write("other.md", "If it rains, take an umbrella.")
    vault.ingest()
    infer(actor=OWNER)
    said = thought_with("asks for a loan")
    rule = Heuristic.objects.get(condition__contains="Zoltan asks")
    modify(actor=OWNER, heuristic_id=rule.pk, changes={"action": "tell Zoltan no"})
    call = ModelCall.objects.create(model="m", input=said.content, answer="Zoltan", error="Zoltan")
    call.thoughts.add(said, thought_with("umbrella"))
    other = Heuristic.objects.get(action__contains="umbrella")
    Outcome.objects.create(
        lineage=other.lineage, heuristic=other, followed=True, thought=said, quote=said.content
    )
    Reading.objects.create(thought=said, extractor="x", version="1", failures=1, error="Zoltan")
    assert "zoltan" in dump().lower()

    forget_source("asks for a loan")
    rescan(actor=OWNER)
    vault.ingest(project="Again")
    infer(actor=OWNER)

    after = dump().lower()
    assert "zoltan" not in after
    assert "umbrella" in after
    assert not ThoughtVector.objects.filter(thought__erased=True).exists()
    assert not RuleVector.objects.filter(heuristic__erased=True).exists()


def test_a_thought_leaves_its_source_its_quote_and_the_rule_that_rests_on_it(vault):
    vault.write("a.md", NOTE)
    vault.ingest()
    rule = rule_from(thought_with("Zoltan"))
    forget_thought("Zoltan")
    rule = reread(rule)
    assert (rule.erased, rule.active, rule.action, rule.lineage.name) == (True, False, "", "")
    assert list(Evidence.objects.values_list("quote", "action")) == [("", "")]
    assert Source.objects.get().text == "Always lock the door.\n\nWalk every single day."


def test_the_owner_may_keep_a_rules_wording(db):
    rule = minds.rule(approved=True)
    forget_thought("agenda", keep_rules=[rule.pk])
    rule = reread(rule)
    assert (rule.action, rule.active, rule.evidence_gone) == ("decline it", True, True)
    assert Evidence.objects.get().quote == ""


def test_a_merged_wording_goes_and_the_rule_that_it_joined_stays(db):
    rule = rule_from(minds.thought("Do not lend money."))
    rule_from(minds.thought(SECRET), joining=rule)
    reach = forget_thought("Zoltan")
    assert (reach.resting, reach.sharing, reread(rule).active) == ([], [], True)
    assert not Evidence.objects.filter(action__contains="Zoltan").exists()


@pytest.mark.parametrize("erased", [False, True])
def test_a_rule_with_other_evidence_goes_only_on_request_and_is_then_read_again(db, erased):
    rule, other = rule_from(minds.thought(SECRET)), minds.thought("Do not lend money.")
    rule_from(other, joining=rule)
    Reading.objects.create(thought=other, extractor="stated", version="1")
    reach = forget_thought("Zoltan", erase_rules=[rule.pk] if erased else [])
    assert reach.sharing == [rule]
    assert (reread(rule).erased, other.readings.exists()) == (erased, not erased)


def test_a_forgotten_thought_stays_out_when_its_note_is_edited_moved_or_copied(vault):
    file = vault.write("a.md", NOTE)
    vault.ingest()
    forget_thought("Zoltan")
    file.unlink()
    vault.write("b.md", f"{NOTE}\n\nNew.")
    vault.write("c.md", f"Elsewhere.\n\n{SECRET}")
    assert vault.ingest().forgotten == 2
    assert present() == ["Always lock the door.", "Elsewhere.", "New.", "Walk every single day."]
    assert not Source.objects.filter(text__contains="Zoltan").exists()


def test_a_few_forgotten_words_do_not_bar_other_notes(vault):
    vault.write("2024-03-25.md", "Went running.")
    vault.ingest()
    forget_source("running")
    vault.write("2024-03-26.md", "Went running.")
    assert vault.ingest().added == 1


def test_a_forgotten_source_stays_out_whole_and_leaves_its_name_free(vault):
    file = vault.write("a.md", NOTE)
    vault.ingest()
    forget_source("Zoltan")
    for name in ("a.md", "b.md"):
        file.unlink()
        file = vault.write(name, f"{NOTE}\n\nMore on {name}.")
        assert vault.ingest().added == 0
    vault.write("b.md", "Another note altogether.")
    assert vault.ingest().added == 1


def test_a_forgotten_entry_does_not_come_back_in_a_newer_export(vault):
    ingest(actor=OWNER, paths=[vault.write("1.json", day_one(("A", SECRET, 1), ("B", "Rest.", 1)))])
    forget_source("Zoltan")
    newer = day_one(("A", "Zoltan again.", 5), ("B", "Rest.", 1))
    ingest(actor=OWNER, paths=[vault.write("2.json", newer)])
    assert present() == ["Rest."]


def test_earlier_wordings_and_the_items_that_continue_a_thought_go_with_it(vault):
    for verb in ("phones", "calls"):
        vault.write("a.md", f"Rest.\n\nIt is hard. When Zoltan {verb} me late:\n- hang up")
        vault.ingest()
    forget_thought("calls")
    vault.write("a.md", "Rest.\n\nIt is hard. When Zoltan calls me late:\n- hang up\n- sleep")
    vault.ingest()
    assert present() == ["Rest."]
    assert "Zoltan" not in str(list(Thought.objects.values()))


def test_a_problem_goes_with_any_thought_that_describes_it(vault):
    vault.write("a.md", RECORD)
    vault.ingest()
    forget_thought("never pays back")
    assert not Node.objects.filter(description__contains="pays back").exists()


def test_the_same_words_elsewhere_are_named_and_go_only_on_request(db):
    first, twin = minds.thought(SECRET), minds.thought(SECRET)
    assert forget(actor=OWNER, thought_ids=[first.pk], dry_run=True).twins == [twin]
    assert len(present()) == 2
    forget(actor=OWNER, thought_ids=[first.pk], everywhere=True)
    assert present() == []


@pytest.mark.parametrize("name", ["a.md", "renamed.md"])
def test_a_note_that_becomes_private_leaves_and_may_come_back(vault, name):
    file = vault.write("a.md", NOTE)
    vault.ingest()
    proposal = rule_from(thought_with("Zoltan"))
    approved = rule_from(thought_with("door"), review=Review.APPROVED)
    file.unlink()
    vault.write(name, f"---\nprivate: true\n---\n{NOTE}")
    assert rescan(actor=OWNER).gone == 3
    assert {*Thought.objects.values_list("content"), *Source.objects.values_list("text")} == {("",)}
    assert (reread(proposal).erased, reread(approved).active) == (True, True)
    vault.write(name, NOTE)
    assert rescan(actor=OWNER).added == 3


def test_forgetting_is_audited_and_cannot_be_undone(db):
    minds.rule()
    forget_thought("agenda")
    event = Event.objects.get(verb="forget", subject="cognition.thought")
    with pytest.raises(Stale):
        undo(actor=OWNER, act_id=event.act)
    assert Thought.objects.get().erased


def test_a_wrong_request_erases_nothing(db):
    pk = minds.thought(SECRET).pk
    for error, request in (
        (Forbidden, {"actor": AGENT, "thought_ids": [pk]}),
        (Missing, {"actor": OWNER, "thought_ids": [pk, pk + 1]}),
        (Refusal, {"actor": OWNER, "thought_ids": [pk], "keep_rules": [999]}),
        (Refusal, {"actor": OWNER}),
    ):
        with pytest.raises(error):
            forget(**request)
    assert present() == [SECRET]


def test_the_command_shows_a_preview_and_erases_only_when_told(vault, capsys):
    file = vault.write("a.md", NOTE)
    vault.ingest()
    with pytest.raises(CommandError, match="--yes"):
        call_command("forget", "--source", str(file))
    assert SECRET in capsys.readouterr().out
    call_command("forget", "--containing", "zoltan", "--yes")
    assert len(present()) == 2
    call_command("forget", "--source", str(vault.path), "--yes")
    assert present() == []


def test_the_command_finds_a_source_by_any_file_that_holds_it(vault):
    older = vault.write("1.json", day_one(("A", SECRET, 1)))
    vault.write("2.json", day_one(("A", SECRET, 2), ("B", "Rest.", 2)))
    vault.ingest()
    call_command("forget", "--source", str(older), "--yes")
    assert present() == ["Rest."]


def test_the_api_previews_until_it_is_confirmed(api):
    rule = minds.rule()
    request = {"thought_ids": [Thought.objects.get().pk]}
    preview = api.post("/forget", request).json()
    assert (preview["erased"], preview["erased_rules"], len(present())) == (False, [rule.pk], 1)
    assert api.post("/forget", request | {"confirm": True}).json()["erased"]
    assert api.post("/forget", request).status_code == 404
    assert "thought_ids" in api.post("/forget", {"thought_ids": ["x"]}).json()
