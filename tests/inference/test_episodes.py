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
