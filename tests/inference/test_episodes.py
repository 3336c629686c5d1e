"""What becomes of the episodes that a reading finds, with a scripted reader."""

import json

import pytest

from cognition.domain.episodes import Telling
from cognition.domain.ports import Extraction
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.domain.scores import Result
from cognition.inference.episodes import keep_episodes
from cognition.inference.pipeline import infer
from cognition.inference.reader import Reader
from cognition.models import Episode, Heuristic, Reading, Thought
from cognition.notes.forget import forget
from cognition.reports.exports import archive
from cognition.review.feedback import give_feedback
from cognition.review.queue import by_value, pile
from tests.minds import OWNER, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted_models")]

NOTE = "Varnished the deck in the fog. Still tacky on Sunday."
TOLD = Telling("", "Varnished the deck in the fog", "Still tacky on Sunday", Result.BAD)
LESSON = Candidate(TOLD.lesson("en"), NOTE, Origin.IMPLIED, TOLD.ending, clarity=0.9)


@pytest.fixture
def script(monkeypatch):
    found = {NOTE: Extraction([LESSON], {TOLD: NOTE})}

    def extract(self, excerpts):
        return [found.get(excerpt.text, Extraction()) for excerpt in excerpts]

    monkeypatch.setattr(Reader, "extract", extract)
    return found


@pytest.mark.parametrize(("mode", "held"), [("learning", False), ("analysis", True)])
def test_learning_lets_a_lesson_in_and_analysis_holds_it(script, mode, held):
    thought(NOTE)

    infer(actor=OWNER, mode=mode)

    lesson = Heuristic.objects.get()
    assert (lesson.action, lesson.origin) == ("Not again: Varnished the deck in the fog", "implied")
    assert (lesson.held, Episode.objects.get().result) == (held, "bad")


@pytest.fixture
def stated(script, judge):
    text = "Never varnish in fog."
    script[text] = Extraction([Candidate(Wording("", text), text, Origin.STATED)])
    judge.says(text, LESSON.wording.action, "duplicate")
    return text


@pytest.mark.parametrize("order", [1, -1])
def test_the_owners_own_words_name_a_lesson_whichever_came_first(stated, order):
    for text in (NOTE, stated)[::order]:
        thought(text)

    run = infer(actor=OWNER)

    rule = Heuristic.objects.get(active=True)
    quotes = rule.lineage.evidence.on_record()
    assert (rule.action, rule.origin) == (stated, "stated")
    assert dict(quotes.values_list("quote", "merge_score")) == {stated: None, NOTE: 0.9}
    assert (run.rule_ids, run.run.merged) == ([rule.pk], 1)


def test_a_lesson_that_the_owner_approved_keeps_its_words_when_it_is_stated_later(stated):
    thought(NOTE)
    infer(actor=OWNER)
    lesson = Heuristic.objects.get()
    give_feedback(actor=OWNER, heuristic_id=lesson.pk, verdict="approve")
    thought(stated)

    infer(actor=OWNER)

    assert Heuristic.objects.get() == lesson
    assert lesson.lineage.evidence.on_record().count() == 2


def test_a_second_reading_replaces_the_episodes(script):
    thought(NOTE)
    infer(actor=OWNER)
    script[NOTE] = Extraction([], {Telling("", "Varnished the deck", "", Result.UNKNOWN): NOTE})
    Reading.objects.update(version="older")

    infer(actor=OWNER)

    assert Episode.objects.get().deed == "Varnished the deck"


def test_an_episode_is_exported_until_its_thought_is_forgotten(script):
    entry = thought(NOTE)
    infer(actor=OWNER)
    [exported] = json.loads("".join(archive.lines()))["episodes"]
    assert (exported["thought_id"], exported["ending"]) == (entry.pk, TOLD.ending)

    forget(actor=OWNER, thought_ids=[entry.pk])

    assert "Varnished" not in "".join(archive.lines())


def test_a_thought_erased_while_it_was_being_read_leaves_no_episode():
    entry = thought(NOTE)
    Thought.objects.update(erased=True)

    keep_episodes({entry: Extraction([], {TOLD: NOTE})})

    assert not Episode.objects.exists()


def test_what_repeats_comes_first_and_what_was_barely_read_comes_last(script):
    once, doubtful, again = "Always coil the hose.", "Pears are for jam.", f"{NOTE} Again!"
    script[once] = Extraction([Candidate(Wording("", once), once, Origin.STATED, clarity=0.9)])
    barely = Candidate(Wording("", doubtful), doubtful, Origin.STATED, clarity=0.5)
    script |= {doubtful: Extraction([barely]), again: script[NOTE]}
    for text in (doubtful, once, NOTE, again):
        thought(text)

    infer(actor=OWNER)

    queue = [rule.action for rule in by_value(pile("waiting"))]
    assert queue == [LESSON.wording.action, once, doubtful]
