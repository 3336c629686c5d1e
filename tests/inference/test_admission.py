"""What enters the mind from a reading, and what a second reading does to it."""

import pytest

from cognition.domain.rules import Candidate, Origin, RuleType, Wording
from cognition.inference.admission import Admission
from cognition.inference.ledger import NoLongerBelieved
from cognition.models import Evidence, Heuristic, Run, Thought
from cognition.review.feedback import give_feedback
from cognition.rules.modes import lens_named
from cognition.rules.runs import Progress
from tests.minds import OWNER, ScriptedExtractor, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted_models")]

NOTE = "Never lend books, they do not come back."


def read(passage, action, *, version="1", quote=NOTE, origin=Origin.STATED, **more):
    progress = Progress(Run())
    candidates = [Candidate(Wording("", action), quote, origin, **more)] if action else []
    Admission(ScriptedExtractor(version=version), lens_named(), progress).admit(passage, candidates)


def actions():
    return [rule.action for rule in Heuristic.objects.filter(active=True).order_by("id")]


def test_a_quote_that_is_not_in_the_thought_gives_no_rule():
    read(thought(NOTE), "never lend books", quote="Never lend anything")

    assert actions() == []


def test_a_reading_that_is_repeated_after_a_crash_counts_once():
    passage = thought(NOTE)

    read(passage, "never lend books")
    read(passage, "never lend books")
    read(passage, "never lend books", version="2")

    assert (actions(), Evidence.objects.count()) == (["never lend books"], 1)


@pytest.mark.parametrize(
    ("better", "expected"), [("never lend books", ["never lend books"]), ("", [])]
)
def test_a_better_reading_replaces_an_untouched_proposal(better, expected):
    passage = thought(NOTE)
    read(passage, "they do not come back")

    read(passage, better, version="2")

    assert actions() == expected


@pytest.mark.parametrize("verdict", ["approve", "reject"])
def test_a_better_reading_leaves_what_the_owner_reviewed(verdict):
    passage = thought(NOTE)
    read(passage, "they do not come back")
    give_feedback(actor=OWNER, heuristic_id=Heuristic.objects.get().pk, verdict=verdict)

    read(passage, "never lend books", version="2")

    assert Heuristic.objects.get().action == "they do not come back"


@pytest.mark.parametrize("cut", ["Never lend books", "books, they do not", f"{NOTE} Ask Pau."])
def test_a_rejected_rule_does_not_return_under_another_cut_of_its_sentence(cut):
    passage = thought(f"{NOTE} Ask Pau. Always oil the chain.")
    read(passage, "they do not come back")
    give_feedback(actor=OWNER, heuristic_id=Heuristic.objects.get().pk, verdict="reject")

    read(passage, "keep books at home", version="2", quote=cut)
    read(passage, "oil the chain", version="2", quote="Always oil the chain.")

    assert actions() == ["oil the chain"]


def test_a_better_reading_gives_an_untouched_proposal_its_reason():
    passage = thought(NOTE)
    read(passage, "never lend books")

    read(passage, "never lend books", version="2", rationale="they do not come back")

    assert Heuristic.objects.get(active=True).rationale == "they do not come back"


def test_a_thought_erased_while_it_was_being_read_gives_nothing():
    passage = thought(NOTE)
    Thought.objects.update(erased=True)

    with pytest.raises(NoLongerBelieved):
        read(passage, "never lend books")

    assert actions() == []


def test_a_fallback_stays_out_of_active_recall_until_it_is_approved():
    read(thought(NOTE), "never lend books", origin=Origin.FALLBACK, type=RuleType.BIAS)
    fallback = Heuristic.objects.get()
    assert (fallback.confidence, fallback.utility, fallback.vectors.count()) == (0.25, 0.1, 0)

    read(thought("Always lend books."), "always lend books", quote="Always lend books.")
    assert not fallback.contradictions_as_a.exists()

    give_feedback(actor=OWNER, heuristic_id=fallback.pk, verdict="approve")
    assert fallback.contradictions_as_a.get().open


def test_the_heading_above_a_rule_is_its_topic():
    passage = thought(NOTE)
    passage.headings = ["Home", "Library"]

    read(passage, "never lend books")

    assert Heuristic.objects.get().topic == "Library"
