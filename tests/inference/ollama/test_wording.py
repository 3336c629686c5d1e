"""What becomes of a framed lesson, against a scripted server."""

import pytest

from cognition.domain.episodes import Telling
from cognition.domain.ports import Extraction
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.domain.scores import Result
from cognition.inference import reader
from cognition.inference.backlog import backlog
from cognition.inference.language_model import choose_model, chosen
from cognition.inference.reader import Reader
from cognition.models import Evidence, Heuristic, ModelCall
from cognition.notes.forget import forget
from cognition.reports.invariants import broken_invariants
from cognition.rules.lineages import add_evidence, start_lineage
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from tests.inference.ollama.conftest import told_in
from tests.inference.ollama.scripted import WORDED, cut
from tests.minds import OWNER, learn, thought

pytestmark = pytest.mark.django_db

NOTE = "Lent Dune to a colleague. Alas, it is still not back."
FRAME = "Not again: Lent Dune to a colleague"
FAINT = "Lent a book to a colleague. Hmm, it is not back."
FAINT_AGAIN = "Lent a book to a friend. Hmm, it is not back."


@pytest.fixture(autouse=True)
def stays_whole(db):
    yield
    assert broken_invariants() == []


def active():
    return list(
        Heuristic.objects.filter(active=True).order_by("pk").values_list("action", flat=True)
    )


def quotes():
    rule = Heuristic.objects.get(active=True)
    return list(rule.lineage.evidence.on_record().order_by("pk").values_list("quote", flat=True))


def read_anew(monkeypatch, extraction):
    monkeypatch.setattr(reader, "READING_VERSION", "next")
    monkeypatch.setattr(Reader, "extract", lambda _, excerpts: [extraction for _ in excerpts])
    return learn()


def approve(api):
    rule = Heuristic.objects.get(active=True)
    assert api.post("/feedback", {"heuristic_id": rule.pk, "verdict": "approve"}).status_code < 300


def test_the_wording_takes_the_frames_place_and_leads_to_its_call(ollama, api):
    [pk] = learn(NOTE).rule_ids

    told = api.get(f"/heuristics/{pk}/explain").json()
    rule, [call] = told["heuristic"], told["model_calls"]
    assert (rule["origin"], rule["confidence"], rule["utility"]) == ("implied", 0.4, 0.4)
    assert (rule["condition"], rule["rationale"]) == ("", "it is still not back")
    assert (active(), quotes()) == (["never lend books"], [NOTE])
    assert (call["model"], call["digest"], call["answer"]) == ("scripted", "abc123", WORDED)
    assert NOTE in call["input"]


def test_only_lessons_are_asked_about_the_clearest_first_and_one_prompt_at_a_time(ollama):
    learn(
        "Walked to the shop.",
        "If it rains, take the car.",
        "Sold the van. Alas, the bus is slow.",
        "Vendí la moto. Alas, el metro es lento y no me gusta.",
        "Ate the oysters. Alas, it was a long night!",
        FAINT,
    )

    deeds = [request["messages"][-1]["content"].split(": ")[-1] for request in ollama.requests]
    assert deeds == ["Ate the oysters", "Sold the van", "Vendí la moto"]
    assert ollama.requests[0]["messages"][:-1] == ollama.requests[1]["messages"][:-1]
    assert (len(ollama.facet_requests), backlog()) == (4, 0)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("No idea.", "unusable"),
        (cut("IF a friend asks\nTHEN never le"), "unusable"),
        ("IF a friend asks for a book\nTHEN always lend books", "does not bear it out"),
        ("SI me piden un libro\nENTONCES no prestarlo", "not in the note's language"),
    ],
)
def test_a_bad_wording_leaves_the_frame(ollama, answer, fault):
    ollama.answers = [answer]

    learn(NOTE)
    learn()

    assert (active(), len(ollama.requests)) == ([FRAME], 1)
    assert fault in ModelCall.objects.earliest("pk").error


def test_a_lesson_that_ended_well_must_not_be_forbidden(ollama):
    ollama.answers = [WORDED, "IF a friend asks for a book\nTHEN always lend books"]

    learn("Lent Dune. Luckily, we are friends!", "Lent Emma. Luckily, we had a good talk.")

    assert active() == ["Do again: Lent Dune", "always lend books"]


def test_what_the_owner_has_touched_is_not_asked_about(server, api):
    learn(NOTE)
    approve(api)

    choose_model(actor=OWNER, model="scripted", url=server.url)
    learn()

    assert (active(), server.requests) == ([FRAME], [])


def test_a_verdict_given_while_the_model_thinks_stands(ollama, api, monkeypatch):
    ask = type(chosen()).ask

    def approve_meanwhile(*args):
        approve(api)
        return ask(*args)

    monkeypatch.setattr(type(chosen()), "ask", approve_meanwhile)
    learn(NOTE)

    assert active() == [FRAME]
    assert Heuristic.objects.get().review == "approved"


def test_all_of_a_frames_evidence_follows_it_for_one_call(ollama):
    learn(NOTE, "Lent Dune to a colleague. Alas, it came back wet.")

    assert (active(), len(quotes()), len(ollama.requests)) == (["never lend books"], 2, 1)


def test_lessons_that_are_worded_alike_become_one_rule(ollama):
    other = "Gave Emma to the neighbour. Alas, she moved away."

    inference = learn(NOTE, other)

    assert (quotes(), inference.run.rules, inference.run.merged) == ([other, NOTE], 1, 1)


def test_a_wording_goes_through_active_recall(ollama):
    assert (
        len(learn("If a friend asks for a book, always lend books.", NOTE).contradiction_ids) == 1
    )


@pytest.mark.parametrize(("mode", "held"), [("learning", False), ("analysis", True)])
def test_a_wording_is_held_only_if_its_frame_was(ollama, mode, held):
    learn(NOTE, mode=mode)

    assert Heuristic.objects.get(active=True).held == held


RECUT = Telling("", "Lent Dune", "still not back", Result.BAD).lesson("en")


@pytest.mark.parametrize(
    "found",
    [told_in(NOTE), Extraction([Candidate(RECUT, NOTE[:30], Origin.IMPLIED)]), Extraction()],
)
def test_a_later_reading_neither_loses_nor_doubles_the_wording(ollama, monkeypatch, found):
    [pk] = learn(NOTE).rule_ids

    read_anew(monkeypatch, found)

    assert (Heuristic.objects.get(active=True).pk, quotes()) == (pk, [NOTE])
    assert len(ollama.requests) == 1


def test_a_lesson_that_only_a_later_reading_finds_is_worded_too(ollama, monkeypatch):
    learn("Lent Dune, and so on.")

    read_anew(monkeypatch, Extraction([Candidate(RECUT, "Lent Dune", Origin.IMPLIED)]))

    assert active() == ["never lend books"]


@pytest.mark.parametrize(
    ("answer", "action"), [("IF asked\nTHEN never hand it over", "never hand it over"), ("?", None)]
)
def test_another_model_replaces_a_wording_only_with_a_sound_one(ollama, answer, action):
    learn(NOTE)
    ollama.answers = [answer]

    choose_model(actor=OWNER, model="better")
    learn()

    assert (active(), quotes()) == ([action or "never lend books"], [NOTE])


def test_an_older_prompts_untouched_guess_is_withdrawn(ollama):
    entry = thought("Walked to the shop.")
    guess = Candidate(Wording("", "always walk"), entry.content, Origin.IMPLIED)
    with acting(INFERENCE, "propose") as act:
        rule = start_lineage(act, guess, thought=entry)
        add_evidence(act, rule, entry, guess, extractor="implied", extractor_version="rules-1 any")

    learn()

    assert active() == []


def test_forgetting_the_thought_erases_the_wording_and_the_call(ollama):
    entry = thought(NOTE)
    learn()

    forget(actor=OWNER, thought_ids=[entry.pk])

    left = [list(table.objects.values()) for table in (Heuristic, Evidence, ModelCall)]
    assert "Dune" not in str(left)
    assert "lend" not in str(left)


def test_a_faint_episode_that_repeats_gives_a_rule_that_quotes_each(ollama):
    learn(FAINT)
    assert active() == []

    learn(FAINT_AGAIN)

    assert (active(), quotes()) == (["never lend books"], [FAINT_AGAIN, FAINT])


def test_with_no_frame_to_keep_an_unusable_answer_leaves_a_doubtful_bias(ollama):
    learn(FAINT)
    ollama.answers = ["?"]

    learn(FAINT_AGAIN)

    rule = Heuristic.objects.get()
    assert (rule.origin, rule.type, rule.confidence) == ("fallback", "bias", 0.25)
    assert rule.action == FAINT_AGAIN

    choose_model(actor=OWNER, model="better")
    learn()
    assert active() == ["never lend books"]
