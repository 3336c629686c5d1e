from datetime import date

import pytest

from cognition.domain.mirror import FITS, LIFT, SAME_LESSON, likeness
from cognition.mirror import week
from cognition.mirror.week import reflect
from cognition.review.feedback import modify, review_all
from cognition.review.outcomes import record_outcome
from cognition.review.resolutions import resolve
from cognition.review.undo import undo
from cognition.track_record.tracking import reaffirm
from tests.lab.minds import repeat
from tests.minds import OWNER, contradiction
from tests.mirror.diaries import entry, finding, lesson, noon

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted", "judge")]

JUNE = date(2024, 6, 9)


def days(quotes):
    return [quote.day.isoformat() for quote in quotes]


def test_merged_and_near_lessons_count_as_times_and_later_ones_do_not():
    first = lesson("2024-03-01", "say no")
    repeat(first, entry("2024-04-01", "No, again."))
    now = lesson("2024-06-03", "ask for double")
    lesson("2024-06-10", "walk away")
    lesson("2024-05-01", "pay early", "tax is due")
    [again] = reflect(JUNE).repeats
    assert (again.rule, again.times) == (now, 3)
    assert days([*again.earlier, again.now]) == ["2024-03-01", "2024-04-01", "2024-06-03"]


def test_a_lesson_written_twice_in_a_day_has_not_come_up_again():
    lesson("2024-06-03", "say no")
    lesson("2024-06-03", "just say no")
    found = reflect(JUNE)
    assert (found.repeats, len(found.lessons)) == ([], 1)


@pytest.mark.parametrize(("margin", "grouped"), [(0.005, 1), (-0.005, 0)])
def test_lessons_are_grouped_from_the_bar_up(scripted, margin, grouped):
    scripted.near("rush", "hurried", SAME_LESSON + margin)
    lesson("2024-03-01", "say no")
    lesson("2024-06-03", "say no", "a hurried order")
    assert len(reflect(JUNE).repeats) == grouped


def test_passages_tip_the_balance_but_do_not_decide_alone():
    assert likeness(SAME_LESSON - LIFT / 2, 0.95) > SAME_LESSON > likeness(0.7, 1.0)
    assert likeness(SAME_LESSON + 0.01, 0.75) < SAME_LESSON


def test_a_repeat_with_a_rule_is_not_offered_again_even_just_after_an_edit(scripted_models):
    first = lesson("2024-03-01", "say no")
    lesson("2024-06-03", "say no")
    [_] = reflect(JUNE).repeats
    worded = modify(actor=OWNER, heuristic_id=first.pk, changes={"action": "decline"}).row
    found = reflect(JUNE)
    assert (found.repeats, [one.rule for one in found.lessons]) == ([], [worded])


def test_a_rejected_lesson_does_not_count():
    first = lesson("2024-03-01", "say no")
    lesson("2024-06-03", "ask for double")
    review_all(actor=OWNER, heuristic_ids=[first.pk], decision="reject")
    assert reflect(JUNE).repeats == []


@pytest.mark.parametrize("imported_in_order", [True, False])
def test_a_change_of_mind_goes_by_the_dates_of_writing(imported_in_order):
    sides = [("2024-03-01", "take it"), ("2024-06-03", "refuse it")]
    pair = contradiction(*(lesson(*side) for side in sides[:: 1 if imported_in_order else -1]))
    found = reflect(JUNE)
    [change] = found.changes
    assert days([change.then, change.now]) == ["2024-03-01", "2024-06-03"]
    assert found.repeats == found.lessons == reflect(date(2024, 3, 1)).changes == []
    resolve(actor=OWNER, contradiction_id=pair.pk, resolution=change.keep_later)
    [kept] = reflect(JUNE).lessons
    assert (kept.rule.action, kept.is_approved) == ("refuse it", True)


def test_an_exception_is_no_change_of_mind():
    contradiction(lesson("2024-03-01", "take it"), lesson("2024-06-03", "refuse"), "exception")
    assert reflect(JUNE).changes == []


def test_a_week_holds_the_findings_and_outcomes_of_its_seven_days():
    rule = lesson("2024-03-01", "say no", approved=True)
    for day in ("2024-06-02", "2024-06-03", "2024-06-09", "2024-06-10"):
        finding(rule, day, f"Said no on {day}.")
    finding(rule, "2024-06-04", "Something else.", status="dismissed")
    record_outcome(
        actor=OWNER, heuristic_id=rule.pk, followed=False, happened_at=noon("2024-06-05")
    )
    shown = days(occasion.quote for occasion in reflect(JUNE).occasions)
    assert shown == ["2024-06-03", "2024-06-05", "2024-06-09"]


def test_days_are_the_owners_own(settings):
    lesson("2024-06-09", "say no")
    settings.TIME_ZONE = "Pacific/Kiritimati"
    assert reflect(JUNE).is_quiet
    assert not reflect(date(2024, 6, 10)).is_quiet


def test_only_an_earlier_lesson_of_another_project_fits(scripted):
    scripted.near("tax", "letter", FITS - 0.01)
    elsewhere = lesson("2024-03-01", "save a third", "tax is due", project="bakery")
    lesson("2024-03-01", "wait", "I am angry", project="shop")
    lesson("2024-03-01", "say no", project="")
    lesson("2024-07-01", "refuse", "they want a discount", project="bakery")
    for text in ("The tax bill came.", "So angry.", "A rush job.", "A discount?", "A letter."):
        entry("2024-06-04", text, project="shop")
    [fit] = reflect(JUNE).fits
    assert (fit.rule, fit.project.name, fit.now.text) == (elsewhere, "bakery", "The tax bill came.")


def test_a_quiet_week_knows_the_last_lesson():
    lesson("2024-03-01", "say no")
    entry("2024-06-04", "Soup for tea.")
    found = reflect(JUNE)
    assert (found.is_quiet, found.thoughts, found.last_lesson_on) == (True, 1, date(2024, 3, 1))


def test_the_old_rule_is_the_longest_without_a_sign_of_life():
    lesson(30, "recent", approved=True)
    lesson(900, "never approved")
    assert reflect().old_rule is None
    finding(lesson(800, "in use", approved=True), 20, "Did it.")
    old = lesson(700, "old", approved=True)
    lesson(600, "less old", approved=True)
    assert reflect().old_rule.rule == old
    assert reflect(JUNE).old_rule is None


def test_a_rule_that_is_often_broken_is_asked_about_first():
    lesson(700, "old", approved=True)
    broken = lesson(90, "say no", approved=True)
    for day in (10, 20, 30):
        finding(broken, day, f"Said yes, {day}.", followed=False)
    asked = reflect().old_rule
    assert (asked.rule, asked.often_broken.broken) == (broken, 3)


@pytest.mark.parametrize("keep", [True, False])
def test_one_answer_a_week_is_enough_until_it_is_undone(keep):
    old = lesson(700, "old", approved=True)
    lesson(600, "less old", approved=True)
    if keep:
        act = reaffirm(actor=OWNER, heuristic_id=old.pk).act
    else:
        act = review_all(actor=OWNER, heuristic_ids=[old.pk], decision="reject")
    assert reflect().old_rule is None
    undo(actor=OWNER, act_id=act)
    assert reflect().old_rule.rule == old


def test_a_crowded_week_keeps_the_lessons_that_are_known_to_repeat(monkeypatch):
    monkeypatch.setattr(week, "MOST", 2)
    old = lesson("2024-03-01", "say no")
    repeat(old, entry("2024-06-03", "No, again."))
    for number in range(3):
        lesson("2024-06-08", f"do {number}", f"case {number}")
    assert [again.rule for again in reflect(JUNE).repeats] == [old]
