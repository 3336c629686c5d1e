import json
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from cognition.domain.conduct import EPISODES_A_RULE, Doubt
from cognition.inference.pipeline import infer
from cognition.models import Episode, Outcome, Thought, Tracking
from cognition.notes.adding import add_thought, review_thought
from cognition.review.feedback import give_feedback
from cognition.review.outcomes import record_outcome, review_outcome
from cognition.review.undo import undo
from cognition.rules.lookup import rule_by_id
from cognition.track_record import tracking as service
from cognition.track_record.tallies import second_looks, track_record
from cognition.track_record.tracking import reaffirm, track
from mindbase.audit import acting
from mindbase.refusals import Refusal
from tests.consult.minds import ANGER, GIVE, rule
from tests.minds import AGENT, OWNER, thought

KEPT = "Estaba furioso con el correo de Luis, pero esperé al día siguiente para contestar."
BROKE = "I was angry at Sam's message and fired back a reply."
MAY = datetime(2024, 5, 3, tzinfo=UTC)


@pytest.fixture(autouse=True)
def models(db, scripted, rule_judge, scripted_extractor):
    rule_judge.says("esperé", "keeps", "wait")
    rule_judge.says("fired back", "breaks", "wait")
    rule_judge.says("fired back", "keeps", "straight away")
    rule_judge.says("gave her ten", "keeps", "give ten")


def tell(entry, result="unknown", deed=None):
    deed = deed or entry.content
    Episode.objects.create(thought=entry, deed=deed, quote=deed, result=result)
    return entry


def episode(text, result="unknown", **options):
    return tell(thought(text, **options), result)


def found():
    return [(one.quote, one.followed) for one in track(actor=OWNER).findings]


def change(row, **values):
    with acting(OWNER, "edit") as act:
        act.change(row, **values)


def broken(made, times, **options):
    for _ in range(times):
        record_outcome(actor=OWNER, heuristic_id=made.pk, followed=False, **options)


def test_inference_finds_occasions_that_count_once_the_owner_confirms_them(api, lab):
    made = rule(*ANGER)
    kept, other = thought(KEPT, timestamp=MAY), thought(BROKE)
    infer(actor=OWNER)
    tell(kept), tell(other)
    infer(actor=OWNER)

    record = api.get(f"/heuristics/{made.pk}/track-record").json()
    assert (record["followed"], record["broken"], record["unconfirmed"]) == (1, 1, 2)
    broke, followed = record["outcomes"]
    assert (followed["thought_id"], followed["quote"]) == (kept.pk, KEPT)
    assert followed["happened_at"].startswith("2024-05-03") and 0 < followed["score"] <= 1
    assert record["heuristic"]["utility"] == made.utility

    assert "Followed 1 time, broken 1." in lab.get(f"/lab/rules/{made.pk}/").text
    assert KEPT in lab.get("/lab/findings/").text
    lab.post(f"/lab/findings/{followed['id']}/", {"verdict": "followed"})
    lab.post(f"/lab/findings/{broke['id']}/", {"verdict": "followed"})
    assert rule_by_id(made.pk).utility > made.utility
    lab.post(f"/lab/findings/{broke['id']}/", {"verdict": "neither"})
    assert "Nothing to confirm" in lab.get("/lab/findings/").text

    call_command("track", made.pk, stdout=(text := StringIO()))
    assert "Followed: 1, broken: 0" in text.getvalue() and KEPT in text.getvalue()


def test_a_thought_with_no_episode_is_no_occasion_nor_a_deed_about_something_else():
    rule(*ANGER)
    thought(BROKE), episode("I was angry and cleaned the oven.")
    assert found() == []


@pytest.mark.parametrize(("result", "rises"), [("bad", True), ("good", False)])
def test_a_break_that_was_regretted_raises_utility_once_confirmed(result, rises):
    made = rule(*ANGER)
    episode(BROKE, result)
    [finding] = track(actor=OWNER).findings
    assert (finding.followed, finding.result) == (False, result)
    review_outcome(actor=OWNER, outcome_id=finding.pk, confirm=True)
    assert (rule_by_id(made.pk).utility > made.utility) == rises


def test_the_owner_corrects_how_it_ended(lab):
    rule(*ANGER), episode(BROKE)
    [finding] = track(actor=OWNER).findings
    assert '<option value="unknown" selected>' in lab.get("/lab/findings/").text
    lab.post(f"/lab/findings/{finding.pk}/", {"verdict": "broken", "result": "bad"})
    finding.refresh_from_db()
    assert (finding.status, finding.followed, finding.result) == ("confirmed", False, "bad")


@pytest.mark.parametrize(("frame", "followed"), [("Not again: ", False), ("Repetir: ", True)])
def test_repeating_a_deed_breaks_the_lesson_that_warns_against_it(frame, followed):
    rule("angry", f"{frame}answered straight away"), episode(BROKE)
    assert found() == [(BROKE, followed)]


@pytest.mark.parametrize(("origin", "counts"), [("implied", True), ("stated", False)])
def test_an_episode_that_joined_the_rule_as_a_repeat_is_still_an_occasion(origin, counts):
    made, entry = rule(*ANGER), episode(BROKE, "bad")
    made.lineage.evidence.update(thought=entry, origin=origin, merge_score=0.9)
    assert (len(found()), track_record(made).broken) == (counts, counts)


def test_only_approved_rules_are_tracked_and_approval_looks_back():
    made = rule(*ANGER, approved=False)
    episode(BROKE)
    assert found() == []
    with pytest.raises(Refusal, match="not an approved"):
        track(actor=OWNER, heuristic_id=made.pk)
    give_feedback(actor=OWNER, heuristic_id=made.pk, verdict="approve")
    assert found() == [(BROKE, False)]


@pytest.mark.parametrize(
    ("unfit", "fit"),
    [({"timestamp": None}, {"timestamp": MAY}), ({"voice": "quoted"}, {"voice": "owner"})],
)
def test_a_thought_counts_only_once_it_is_dated_and_the_owners(unfit, fit):
    rule(*ANGER)
    change(entry := episode(BROKE), **unfit)
    assert found() == []
    change(entry, **fit)
    assert found() == [(BROKE, False)]


def test_an_agents_thought_counts_only_once_adopted():
    rule(*ANGER)
    told = tell(add_thought(actor=AGENT, content=BROKE).row)
    assert found() == []
    review_thought(actor=OWNER, thought_id=told.pk, confirm=True)
    assert found() == [(BROKE, False)]


def test_the_thought_that_gave_the_rule_does_not_count_nor_a_copy_of_it():
    made = rule(*ANGER)
    gave, _ = episode(KEPT), episode(KEPT, timestamp=MAY)
    made.lineage.evidence.update(thought=gave)
    assert found() == []


def test_a_copied_entry_is_one_occasion_but_another_day_is_another():
    rule(*ANGER)
    for day in (MAY, MAY, MAY + timedelta(days=1)):
        episode(BROKE, timestamp=day)
    assert len(found()) == 2


def test_an_entry_is_quoted_by_its_episode_and_counts_once():
    rule(*ANGER)
    entry = thought(f"The tomatoes are turning red. {BROKE} {BROKE}")
    tell(tell(entry, deed=BROKE), deed=BROKE)
    assert found() == [(BROKE, False)]


def test_a_deed_is_read_in_its_entry_but_not_charged_with_what_stands_beside_it(rule_judge):
    rule(*ANGER)
    entry, other = thought(f"{BROKE} I was angry and baked."), "I was angry and baked."
    tell(entry, deed=other)
    assert found() == []
    tell(entry, deed=BROKE)
    assert found() == [(BROKE, False)]
    assert entry.content in dict(rule_judge.asked)


def test_the_ending_has_no_say_in_whether_a_rule_was_followed(rule_judge):
    rule(*ANGER)
    rule_judge.says("all was well", "keeps", "wait")
    tell(thought(f"{BROKE} And all was well."), "good", deed=BROKE)
    assert found() == [(BROKE, False)]


def test_with_nothing_new_no_model_runs(scripted, rule_judge):
    rule(*ANGER), episode(BROKE)
    assert found()
    scripted.encoded.clear(), rule_judge.asked.clear()
    assert (found(), scripted.encoded, rule_judge.asked) == ([], [], [])


def test_another_judge_reads_again_and_keeps_what_the_owner_ruled_on(rule_judge):
    made = rule(*ANGER)
    episode(KEPT), episode(BROKE)
    kept, _ = track(actor=OWNER).findings
    review_outcome(actor=OWNER, outcome_id=kept.pk, confirm=True)
    Tracking.objects.update(judge="an earlier one")
    Episode.objects.filter(deed=BROKE).update(result="bad")
    assert found() == [(BROKE, False)]
    assert [one.result for one in track_record(made).outcomes] == ["bad", "unknown"]


def test_a_dismissed_finding_does_not_come_back():
    made = rule(*ANGER)
    episode(BROKE)
    [finding] = track(actor=OWNER).findings
    review_outcome(actor=OWNER, outcome_id=finding.pk, confirm=False)
    changes = {"action": "wait until tomorrow before replying"}
    newer = give_feedback(actor=OWNER, heuristic_id=made.pk, verdict="modify", changes=changes).row
    assert (found(), track_record(newer).outcomes) == ([], [])


def test_a_new_wording_is_tested_afresh_and_an_undo_brings_the_old_findings_back():
    made = rule(*ANGER)
    episode(BROKE)
    assert found() == [(BROKE, False)]
    changes = {"action": "reply straight away"}
    edit = give_feedback(actor=OWNER, heuristic_id=made.pk, verdict="modify", changes=changes)
    assert track_record(edit.row).outcomes == []
    assert found() == [(BROKE, True)]
    undo(actor=OWNER, act_id=edit.act)
    assert found() == [(BROKE, False)]


def test_a_finding_lapses_when_its_thought_leaves_the_note():
    made, entry = rule(*ANGER), episode(BROKE)
    found()
    assert track_record(made).broken == 1
    change(entry, gone=True)
    assert track_record(made).broken == 0


def test_a_thought_erased_while_the_model_reads_leaves_no_quote(monkeypatch):
    rule(*ANGER), episode(BROKE)
    read = service.hold_against

    def erasing(*arguments):
        Thought.objects.filter(content=BROKE).update(erased=True, content="")
        return read(*arguments)

    monkeypatch.setattr(service, "hold_against", erasing)
    assert (found(), Outcome.objects.count()) == ([], 0)


def test_the_cost_of_a_rule_is_bounded_and_a_bounded_call_resumes(api, monkeypatch):
    rule(*ANGER), rule(*GIVE)
    for day in range(EPISODES_A_RULE + 5):
        episode(BROKE, timestamp=MAY + timedelta(days=day))
    episode("A client asked for a discount and I gave her ten per cent.")
    monkeypatch.setattr(service, "READINGS_A_CALL", 1)
    first, second = (api.post("/track", {}, format="json").json() for _ in range(2))
    assert len(first["findings"]) == EPISODES_A_RULE
    assert (first["remaining"], len(second["findings"]), second["remaining"]) == (1, 1, 0)


def test_an_episode_that_is_read_later_is_not_passed_over():
    rule(*ANGER)
    entry = thought(BROKE)
    assert found() == []
    tell(entry)
    assert found() == [(BROKE, False)]


def test_a_rule_that_is_often_broken_comes_up_and_is_never_retired(api, lab):
    made = rule(*ANGER)
    broken(made, 2)
    assert second_looks(timezone.now()) == []
    broken(made, 1)
    [look] = api.get("/second-look").json()["results"]
    assert (look["reason"], look["broken"], look["heuristic"]["active"]) == (
        "often_broken",
        3,
        True,
    )
    assert "Often broken" in lab.get("/lab/second-look/").text
    call_command("track", "--json", stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue()) == [look]


def test_a_few_breaks_among_many_occasions_are_no_cause():
    made = rule(*ANGER)
    broken(made, 3)
    for _ in range(7):
        record_outcome(actor=OWNER, heuristic_id=made.pk, followed=True)
    assert second_looks(timezone.now()) == []


def test_an_agents_report_is_no_break_until_it_is_confirmed():
    made = rule(*ANGER)
    record_outcome(actor=AGENT, heuristic_id=made.pk, followed=False)
    assert track_record(made).broken == 0


def test_a_rule_comes_up_a_year_after_its_last_sign_of_life():
    made, now = rule(*ANGER), timezone.now()
    rule(*GIVE, approved=False)
    assert second_looks(now + timedelta(days=360)) == []
    [look] = second_looks(now + timedelta(days=370))
    assert (look.rule_id, look.reason) == (made.pk, Doubt.LONG_UNCONFIRMED)
    later = now + timedelta(days=100)
    record_outcome(actor=OWNER, heuristic_id=made.pk, followed=True, happened_at=later)
    assert second_looks(now + timedelta(days=370)) == []


def test_saying_that_it_still_holds_clears_it_until_it_is_broken_again():
    made = rule(*ANGER)
    broken(made, 3)
    utility = rule_by_id(made.pk).utility
    kept = reaffirm(actor=OWNER, heuristic_id=made.pk)
    assert (second_looks(timezone.now()), rule_by_id(made.pk).utility) == ([], utility)
    undo(actor=OWNER, act_id=kept.act)
    assert len(second_looks(timezone.now())) == 1
    reaffirm(actor=OWNER, heuristic_id=made.pk)
    broken(made, 4)
    assert [look.broken for look in second_looks(timezone.now())] == [4]
