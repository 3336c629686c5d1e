import json
from datetime import datetime
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cognition.consult.precedents import PASSAGES_READ
from cognition.domain import consult as scoring
from cognition.domain.relevance import Signs
from cognition.models import RuleSearchVector
from cognition.review.feedback import give_feedback
from cognition.review.outcomes import record_outcome
from cognition.rules.modes import set_mode
from cognition.search.indexing import index_waiting
from mindbase.models import Event
from tests.consult.minds import ANGER, FURIOUS, GIVE, HAGGLING, REFUSE, ask, ids, rule
from tests.minds import AGENT, OWNER, contradiction, learn

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted")]


def post(api, situation, **options):
    return api.post("/consult", {"situation": situation, **options}, format="json")


def test_a_note_becomes_a_rule_that_answers_in_the_other_language(api, lab):
    learn("If I am angry, I wait a day before replying.", "If it rains, I take the bus.")

    [first] = post(api, FURIOUS).json()["applicable"]
    assert first["heuristic"]["condition"] == "I am angry"
    assert first["heuristic"]["review"] == "pending"
    assert "wait a day" in first["heuristic"]["evidence"][0]["quote"]

    page = lab.post("/lab/consult/", {"situation": FURIOUS}).text
    assert "wait a day" in page and "Unreviewed" in page and "take the bus" not in page

    call_command("consult", FURIOUS, stdout=(text := StringIO()))
    assert "wait a day" in text.getvalue() and "pending" in text.getvalue()
    call_command("consult", *FURIOUS.split(), "--json", stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue()) == post(api, FURIOUS).json()


@pytest.mark.parametrize("situation", ["What is the capital of Peru?", "Vi una garza.", "?!", "🙂"])
def test_when_nothing_applies_it_says_so(api, lab, situation):
    rule(*ANGER), rule(*GIVE)
    answer = post(api, situation).json()
    assert answer.pop("mode") == "learning" and not any(answer.values())
    assert "No rule applies" in lab.post("/lab/consult/", {"situation": situation}).text


def test_a_score_can_be_worked_out_from_its_parts(api):
    made = rule(*ANGER)
    [first] = post(api, FURIOUS).json()["applicable"]
    parts = first["parts"]
    signs = Signs(parts["meaning"], parts["words"], parts["reading"])
    assert parts["relevance"] == signs.relevance
    assert parts["standing"] == pytest.approx((made.confidence + made.utility) / 2)
    assert first["score"] == round(parts["relevance"] * (0.5 + 0.5 * parts["standing"]), 3)


def test_asking_changes_nothing_and_gives_the_same_answer(api):
    rule(*GIVE), rule(*REFUSE)
    events, first = Event.objects.count(), post(api, HAGGLING).json()
    assert post(api, HAGGLING).json() == first
    assert Event.objects.count() == events


def test_the_mode_orders_rules_that_apply_alike():
    sure = rule(*GIVE, confidence=1.0, utility=0.61)
    useful = rule(*REFUSE, confidence=0.7, utility=1.0)
    assert ids(ask(HAGGLING, mode="analysis").applicable) == [sure.pk, useful.pk]
    assert ids(ask(HAGGLING, mode="execution").applicable) == [useful.pk, sure.pk]
    assert ids(ask(HAGGLING, mode="execution", limit=1).applicable) == [useful.pk]


def test_it_says_what_the_mode_hid_and_why():
    bias = rule(*ANGER, type="bias")
    rule(*GIVE, type="bias")
    answer = ask(FURIOUS, mode="analysis")
    assert (answer.applicable, ids(answer.hidden)) == ([], [bias.pk])
    assert answer.hidden[0].reason == "The mode suppresses its type."


def test_a_held_rule_is_hidden_in_every_mode_but_all():
    held = rule(*ANGER, approved=False, held=True)
    assert ids(ask(FURIOUS).hidden) == ids(ask(FURIOUS, mode="all").applicable) == [held.pk]


def test_a_fallback_stays_out_until_it_is_approved():
    fallback = rule(*ANGER, approved=False, origin="fallback")
    before = timezone.now()
    answer = ask(FURIOUS, mode="all")
    assert answer.applicable == answer.hidden == []
    give_feedback(actor=OWNER, heuristic_id=fallback.pk, verdict="approve")
    assert ids(ask(FURIOUS).applicable) == [fallback.pk]
    assert ask(FURIOUS, mode="all", as_of=before).applicable == []


def test_a_rule_without_a_stored_vector_scores_the_same(api):
    rule(*ANGER)
    stored = post(api, FURIOUS).json()
    RuleSearchVector.objects.all().delete()
    assert post(api, FURIOUS).json() == stored
    assert stored["applicable"]


def test_as_of_gives_exactly_what_was_answered_then(api):
    answers = []

    def remember():
        answers.append((timezone.now().isoformat(), post(api, HAGGLING).json()))

    remember()
    give = rule(*GIVE, approved=False)
    remember()
    give_feedback(actor=OWNER, heuristic_id=give.pk, verdict="approve")
    refuse = rule(*REFUSE, approved=False)
    remember()
    record_outcome(actor=OWNER, heuristic_id=give.pk, followed=True, result="bad")
    set_mode(actor=OWNER, name="analysis")
    remember()
    changes = {"action": "give five per cent"}
    give_feedback(actor=OWNER, heuristic_id=give.pk, verdict="modify", changes=changes)
    remember()
    give_feedback(actor=OWNER, heuristic_id=refuse.pk, verdict="reject")
    remember()

    assert len({json.dumps(answer) for _, answer in answers}) == len(answers)
    for moment, answer in answers:
        assert post(api, HAGGLING, as_of=moment).json() == answer


def test_the_point_of_a_long_situation_is_found_wherever_it_stands():
    anger = rule(*ANGER)
    rambling = "The morning was grey and the kettle took ages. " * 25
    assert ids(ask(rambling + FURIOUS).applicable) == [anger.pk]


def test_a_rare_name_picks_its_rule(scripted):
    scripted.near("Wojciech me ha pedido las cifras.", "asks for the figures", 0.85)
    rule("Odalys asks for the figures", "send a spreadsheet")
    wanted = rule("Wojciech asks for the figures", "send a chart")
    first = ask("Wojciech me ha pedido las cifras.").applicable[0].match
    assert (first.rule.pk, first.signs.words > 0) == (wanted.pk, True)


def test_a_heading_says_when_an_unconditional_rule_holds_but_not_to_an_agent(scripted):
    rule("", "keep it short", topic="Writing an email")
    scripted.near("I am writing an email to the dean.", "keep it short", 0.9)
    for actor, condition in ((OWNER, "Writing an email"), (AGENT, "")):
        scripted.read.clear()
        ask("I am writing an email to the dean.", actor)
        assert scripted.read[0][1].condition == condition


def test_the_passage_that_gave_a_rule_brings_it_nearer_but_not_for_an_agent(scripted):
    made = rule("", "sleep on it")
    scripted.near(FURIOUS, "If , sleep on it.", 0.99)
    scripted.near(FURIOUS, "sleep on it", 0.71)
    [found] = ask(FURIOUS).applicable
    assert (found.match.rule, found.match.signs.meaning) == (made, pytest.approx(0.85, abs=0.002))
    assert ask(FURIOUS, AGENT).applicable == []


def test_a_weak_match_is_not_listed_even_beside_a_strong_one(scripted):
    strong, _ = rule(*ANGER), rule("", "prefer neutral formats")
    scripted.near(FURIOUS, "prefer neutral formats", 0.82)
    assert ids(ask(FURIOUS, AGENT).applicable) == [strong.pk]
    give_feedback(actor=OWNER, heuristic_id=strong.pk, verdict="reject")
    assert len(ask(FURIOUS, AGENT).applicable) == 1


def test_a_sure_reading_cannot_make_a_far_rule_the_answer(scripted):
    rule("", "prefer neutral formats")
    scripted.reading = 1.0
    assert ask(FURIOUS).applicable == []


def test_unrelated_rules_change_neither_an_answer_nor_its_score(scripted):
    rule("", "sleep on it")
    scripted.near(FURIOUS, "sleep on it", 0.84)
    [alone] = ask(FURIOUS, AGENT).applicable
    for number in range(40):
        rule(f"shelf {number} is full", "give a book away")
    assert ask(FURIOUS, AGENT).applicable == [alone]


def dated(wording, day, **state):
    return rule(*wording, noted={"timestamp": datetime.fromisoformat(f"{day}T12:00Z")}, **state)


def test_an_abandoned_rule_follows_the_later_one_and_points_to_it(api, lab):
    old, new = dated(GIVE, "2024-01-01", confidence=1.0), dated(REFUSE, "2024-03-01")
    assert ids(ask(HAGGLING).applicable) == [old.pk, new.pk]
    contradiction(old, new)
    first, second = post(api, HAGGLING).json()["applicable"]
    assert (first["heuristic"]["id"], first["later"], second["later"]["id"]) == (
        new.pk,
        None,
        new.pk,
    )
    assert "changed your mind" in lab.post("/lab/consult/", {"situation": HAGGLING}).text
    assert [one.later for one in ask(HAGGLING, AGENT).applicable] == [None, None]


def test_it_points_to_a_later_rule_that_the_situation_does_not_find():
    old, new = dated(GIVE, "2024-01-01"), dated(("", "one price for all"), "2025-01-01")
    contradiction(old, new)
    assert [one.later for one in ask(HAGGLING).applicable] == [new]


@pytest.mark.parametrize(("day", "kind"), [("2024-01-01", "conflict"), ("2025-01-01", "exception")])
def test_neither_a_rule_of_the_same_day_nor_an_exception_is_a_later_one(day, kind):
    contradiction(dated(GIVE, "2024-01-01"), dated(REFUSE, day), kind)
    assert [one.later for one in ask(HAGGLING).applicable] == [None, None]


def test_more_rules_cost_no_more_readings_or_queries(scripted):
    def cost(situation):
        scripted.read.clear()
        with CaptureQueriesContext(connection) as queries:
            ask(situation)
        return len(scripted.read), len(queries)

    for number in range(15):
        rule(f"client {number} asks for a discount", "refuse politely")
    index_waiting()
    few = cost("A client wants a discount.")
    for number in range(15, 30):
        rule(f"client {number} asks for a discount", "refuse politely")
    index_waiting()
    assert cost("A client would like a discount.") == few
    assert few[0] == scoring.MOST_RULES + PASSAGES_READ


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"situation": " "}, "situation"),
        ({"situation": "x" * 2001}, "situation"),
        ({"situation": ["a"]}, "situation"),
        ({"mode": "dreaming"}, "mode"),
        ({"limit": 0}, "limit"),
        ({"as_of": "yesterday"}, "as_of"),
        ({"project": "Nowhere"}, "project"),
    ],
)
def test_bad_input_names_its_field(api, given, field):
    response = api.post("/consult", {"situation": FURIOUS, **given}, format="json")
    assert (response.status_code, list(response.json())) == (400, [field])


def test_the_lab_keeps_what_was_typed_and_the_command_names_the_cause(lab):
    page = lab.post("/lab/consult/", {"situation": "<b>long</b> " * 200}).text
    assert "the limit is 2000" in page and "&lt;b&gt;long" in page and "<b>long" not in page
    with pytest.raises(CommandError, match="Unknown mode"):
        call_command("consult", FURIOUS, "--mode", "dreaming")


def test_signs_of_a_pattern_in_a_situation_are_only_text():
    rule(*ANGER)
    assert ask(r"(a|b)*\m [z-a] %_' ß ½ ²²² 漢字漢字").applicable == []
