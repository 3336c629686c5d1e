"""Active Recall, with scripted verdicts."""

import pytest

from cognition.domain.rules import Candidate, Origin, Wording
from cognition.models import Contradiction, Evidence, Heuristic, RuleVector, Thought
from cognition.recall import comparing
from cognition.reports.invariants import broken_invariants
from cognition.review.authoring import unmerge, write_rule
from cognition.review.feedback import give_feedback, modify
from cognition.review.resolutions import resolve
from cognition.review.undo import undo
from cognition.rules.derived import refresh_evidence
from mindbase.actors import INFERENCE
from mindbase.models import Event
from semantics.errors import ModelUnavailable
from tests.minds import OWNER, learn, thought

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted_models")]

NOTE = "If a meeting has no agenda, I decline it."
SPANISH = "Si una reunión no tiene agenda, la rechazo."
OPPOSITE = "If a meeting has no agenda, I accept it anyway."
DECLINE = {"condition": "a meeting has no agenda", "action": "I decline it"}
ACCEPT = {"condition": "a meeting has no agenda", "action": "I accept it anyway"}


@pytest.fixture(autouse=True)
def mind_stays_whole(db):
    yield
    assert broken_invariants() == []


@pytest.fixture
def known():
    learn(NOTE)
    return Heuristic.objects.get()


def test_a_note_that_repeats_a_rejected_rule_leaves_it_rejected(known):
    give_feedback(actor=OWNER, heuristic_id=known.pk, verdict="reject")

    assert learn(SPANISH).rule_ids == []
    assert Heuristic.objects.get().review == "rejected"
    assert Evidence.objects.count() == 2


def test_a_rule_that_arrived_while_another_was_rejected_contradicts_it_once_revived(known):
    give_feedback(actor=OWNER, heuristic_id=known.pk, verdict="reject")
    assert learn(OPPOSITE).contradiction_ids == []

    give_feedback(actor=OWNER, heuristic_id=known.pk, verdict="approve")

    assert Contradiction.objects.get().open


def test_a_note_that_repeats_a_superseded_version_is_flagged_on_the_current_one(known):
    child = modify(actor=OWNER, heuristic_id=known.pk, changes=ACCEPT).row
    assert not Contradiction.objects.exists()

    assert learn(SPANISH).rule_ids == []

    flagged = Heuristic.objects.get(active=True)
    assert (flagged, flagged.old_version_repeated) == (child, True)
    assert flagged.confidence == child.confidence


def test_a_modification_is_never_merged_away(known):
    other = write_rule(actor=OWNER, action="water the plants on Sundays").row

    child = modify(actor=OWNER, heuristic_id=other.pk, changes={"action": "la rechazo"}).row

    assert set(Heuristic.objects.filter(active=True)) == {known, child}


def test_the_owners_rule_is_approved_and_checked(api, known):
    written = api.post("/heuristics", {**ACCEPT, "rationale": "people matter"})

    assert written.status_code == 201
    assert (written.json()["review"], written.json()["confidence"]) == ("approved", 0.8)
    assert Contradiction.objects.get(open=True).a == known


@pytest.mark.parametrize("earlier", [None, "reject"])
def test_writing_a_duplicate_approves_or_revives_it(api, known, earlier):
    if earlier:
        give_feedback(actor=OWNER, heuristic_id=known.pk, verdict=earlier)

    written = api.post(
        "/heuristics", {"condition": "una reunión no tiene agenda", "action": "la rechazo"}
    )

    rule = written.json()
    assert written.status_code == 200
    assert (rule["id"], rule["review"], rule["active"]) == (known.pk, "approved", True)


def test_writing_a_superseded_version_returns_its_lineage_to_it(known):
    modify(actor=OWNER, heuristic_id=known.pk, changes=ACCEPT)

    back = write_rule(actor=OWNER, **DECLINE).row

    assert (back.version, back.action, back.lineage_id) == (3, "I decline it", known.lineage_id)


def test_a_rule_made_from_a_passage_quotes_it(api):
    passage = thought("Long day. Those last-minute calls wear me out.")
    rule = {"action": "refuse last-minute calls", "thought_id": passage.pk}

    invented = api.post("/heuristics", {**rule, "quote": "I hate calls"})
    quoted = api.post("/heuristics", {**rule, "quote": "calls wear me out"})

    assert (invented.status_code, list(invented.json())) == (400, ["quote"])
    assert quoted.json()["evidence"] == [{"thought_id": passage.pk, "quote": "calls wear me out"}]


def test_a_wrong_merge_can_be_undone_and_that_undone_too(known):
    learn(SPANISH)
    merged = Evidence.objects.get(merge_score__isnull=False)

    freed = unmerge(actor=OWNER, evidence_id=merged.pk)

    known.refresh_from_db()
    assert (freed.row.review, known.confidence) == ("pending", 0.6)
    assert "rechazo" in freed.row.action
    assert freed.row.lineage.evidence.get() == merged
    undo(actor=OWNER, act_id=freed.act)
    assert Heuristic.objects.get(active=True).lineage.evidence.filter(pk=merged.pk).exists()


def test_a_rule_whose_evidence_has_gone_is_flagged_and_kept(known):
    for gone in (True, False):
        Thought.objects.update(gone=gone)
        refresh_evidence(actor=OWNER, thought_ids=[Thought.objects.get().pk])

        known.refresh_from_db()
        assert (known.evidence_gone, known.active) == (gone, True)


@pytest.mark.parametrize(
    "settlement", [{"resolution": "exception", "narrower": "b"}, {"resolution": "no_conflict"}]
)
def test_a_settled_pair_stays_settled_through_new_notes_and_versions(known, settlement):
    [opened] = learn(OPPOSITE).contradiction_ids
    resolve(actor=OWNER, contradiction_id=opened, **settlement)

    learn(SPANISH, OPPOSITE)
    modify(actor=OWNER, heuristic_id=known.pk, changes={"rationale": "it wastes time"})

    assert not Contradiction.objects.filter(open=True).exists()


def test_a_rule_that_arrives_during_a_recall_is_not_missed(monkeypatch):
    judge = comparing._judge_neighbours

    def judge_then_lose_the_race(*args):
        verdicts = judge(*args)
        monkeypatch.setattr(comparing, "_judge_neighbours", judge)
        write_rule(actor=OWNER, **DECLINE)
        return verdicts

    monkeypatch.setattr(comparing, "_judge_neighbours", judge_then_lose_the_race)
    newcomer = comparing.Newcomer.of(Candidate(Wording(**ACCEPT), "", Origin.OWNER))

    with comparing.recalling(INFERENCE, "propose", newcomer) as recalled:
        assert [verdict.relation for _, verdict in recalled.found] == ["conflict"]


def test_a_modification_without_models_stands_and_is_checked_later(known, monkeypatch):
    other = write_rule(actor=OWNER, action="water the plants on Sundays").row

    def unavailable(wordings):
        raise ModelUnavailable("no models")

    with monkeypatch.context() as offline:
        offline.setattr(comparing, "embed", unavailable)
        assert modify(actor=OWNER, heuristic_id=other.pk, changes=ACCEPT).row.version == 2

    assert len(learn().contradiction_ids) == 1


def test_another_encoders_vectors_are_replaced_before_any_comparison(known):
    RuleVector.objects.update(encoder="an earlier encoder", vector=[1.0] + [0.0] * 383)

    assert learn(SPANISH).run.merged == 1
    assert not RuleVector.objects.filter(encoder="an earlier encoder").exists()


def test_compare_says_what_recall_would_and_stores_nothing(api):
    answer = api.post("/compare", {"a": DECLINE, "b": ACCEPT}).json()

    assert answer["relation"] == "conflict"
    assert 0.5 < answer["score"] <= 1
    assert not Heuristic.objects.exists()
    assert not Event.objects.filter(actor__startswith="owner").exists()


def test_search_ignores_accents_and_takes_no_wildcard(api):
    learn(SPANISH, "If the dough sticks, add more flour.")

    [found] = api.get("/heuristics", {"q": "REUNION"}).json()["results"]

    assert "reunión" in found["condition"]
    assert api.get("/heuristics", {"q": "%"}).json()["count"] == 0
