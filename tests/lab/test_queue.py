from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cognition.domain.rules import Origin
from cognition.domain.triage import DAILY_BATCH, SKIPPED_FOR
from cognition.models import Heuristic
from cognition.review.feedback import give_feedback
from tests.lab.minds import a_note, noted, placed, proposal, repeat
from tests.minds import OWNER, contradiction, rule, thought

pytestmark = pytest.mark.django_db


def up_next(lab):
    return lab.get(reverse("review")).context.get("rule")


def listed(lab, name):
    return list(lab.get(reverse(name)).context["page"])


def groups(lab, name, *args):
    return [group.rules for group in lab.get(reverse(name, args=args)).context["groups"]]


def decide(lab, decision, *rules):
    chosen = [f"{each.pk}:{each.review}" for each in rules]
    return lab.post(reverse("rules-decide"), {"decision": decision, "rule": chosen})


@pytest.fixture
def later(monkeypatch):
    def travel(delay):
        moment = timezone.now() + delay
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return travel


def test_conflicting_and_recurring_proposals_come_first(lab):
    plain, rival, quarrelling, recurring, defiant = (rule(f"do {n}") for n in range(5))
    contradiction(rival, quarrelling)
    repeat(recurring, thought("said again"))
    contradiction(defiant, rule("hold firm", approved=True))
    assert listed(lab, "review-waiting") == [defiant, recurring, rival, quarrelling, plain]
    assert "Conflicts with a rule you approved" in lab.get(reverse("review")).text


def test_what_is_like_the_approved_rises_and_what_is_like_the_rejected_sinks(lab):
    disliked, neutral, liked = (placed(rule(f"do {axis}"), axis) for axis in range(3))
    assert listed(lab, "review-waiting") == [disliked, neutral, liked]
    give_feedback(actor=OWNER, heuristic_id=placed(rule("a good one"), 2).pk, verdict="approve")
    give_feedback(actor=OWNER, heuristic_id=placed(rule("a bad one"), 0).pk, verdict="reject")
    assert listed(lab, "review-waiting") == [liked, neutral, disliked]
    assert "Like rules you approved" in lab.get(reverse("review")).text


def test_the_daily_batch_ends_and_the_rest_wait_for_tomorrow(lab, later):
    rules = [rule(f"do {n}") for n in range(DAILY_BATCH + 2)]
    decide(lab, "approve", *rules[: DAILY_BATCH - 1])
    assert f"{DAILY_BATCH} of {DAILY_BATCH} today" in lab.get(reverse("review")).text
    decide(lab, "reject", up_next(lab))
    finished = lab.get(reverse("review"))
    assert "That is all for today" in finished.text
    assert finished.context["side"]["to_review"] == 0
    later(timedelta(days=1))
    assert "1 of 2 today" in lab.get(reverse("review")).text


def test_the_owner_may_ask_for_more(lab):
    *batch, extra = (rule(f"do {n}") for n in range(DAILY_BATCH + 1))
    decide(lab, "approve", *batch)
    assert up_next(lab) is None
    lab.post(reverse("review-more"))
    assert up_next(lab) == extra


def test_a_skipped_proposal_stays_away_for_a_week(lab, later):
    first, second = rule("do one"), rule("do two")
    lab.post(reverse("review-skip", args=[first.pk]))
    assert up_next(lab) == second
    assert "2 of 2 today" in lab.get(reverse("review")).text
    assert first in listed(lab, "review-waiting")
    later(SKIPPED_FOR - timedelta(days=1))
    assert up_next(lab) == second
    later(timedelta(days=1))
    assert up_next(lab) == first


def test_a_skip_can_be_undone(lab, take_back):
    first, _second = rule("do one"), rule("do two")
    take_back(lab.post(reverse("review-skip", args=[first.pk])))
    assert up_next(lab) == first


def test_decisions_are_undone_one_by_one_back_to_the_first(lab):
    first, second = rule("do one"), rule("do two")
    decide(lab, "approve", first)
    decide(lab, "reject", second)
    for returning in (second, first):
        lab.post(lab.get(reverse("review")).context["last"]["address"])
        assert up_next(lab) == returning
    assert "1 of 2 today" in lab.get(reverse("review")).text


def test_held_fallback_and_flagged_rules_have_their_own_views(lab):
    held = rule("wait", held=True)
    fallback = proposal(thought("raw text"), Origin.FALLBACK)
    flagged = rule("orphan", approved=True, evidence_gone=True)
    assert up_next(lab) is None
    assert listed(lab, "review-held") == [held]
    assert listed(lab, "review-fallbacks") == [fallback]
    assert listed(lab, "review-flagged") == [flagged]


def test_a_strict_mode_does_not_empty_the_queue(lab):
    waiting = rule()
    lab.post(reverse("switch-mode"), {"name": "analysis"})
    assert up_next(lab) == waiting


def test_the_quote_is_marked_between_the_passages_around_it(lab):
    note = a_note("diary")
    _before, source, _after = (noted(text, note) for text in ("Earlier.", "The rule.", "Later."))
    proposal(source)
    page = lab.get(reverse("review")).text
    assert page.index("Earlier.") < page.index("<mark>The rule.</mark>") < page.index("Later.")


def test_only_rules_close_in_meaning_are_shown_beside_a_proposal(lab):
    _first, near, _far = (placed(rule(f"do {n}"), axis) for n, axis in enumerate((0, 0, 1)))
    assert lab.get(reverse("review")).context["related"] == [near]


def test_a_whole_note_is_decided_and_undone_at_once(lab, take_back):
    short, long = a_note("short"), a_note("long")
    lone = proposal(noted("alone", short))
    pair = [proposal(noted(text, long)) for text in ("one", "two")]
    assert groups(lab, "review-notes") == [pair, [lone]]
    assert groups(lab, "review-note", long.pk) == [pair]
    response = decide(lab, "reject", *pair)
    assert list(Heuristic.objects.filter(active=True)) == [lone]
    take_back(response)
    assert groups(lab, "review-notes") == [pair, [lone]]


def test_proposals_close_in_meaning_form_a_theme(lab):
    rules = [placed(rule(f"do {n}"), axis) for n, axis in enumerate((0, 1, 0, 2, 1, 1))]
    assert groups(lab, "review-themes") == [[rules[1], *rules[4:]], [rules[0], rules[2]]]


def test_a_frame_is_set_apart_from_the_owners_words_and_gives_way_to_their_lesson(lab):
    lesson = rule("Not again: took the <b>rush</b> job", "")

    card = lab.get(reverse("review")).text
    editor = lab.get(reverse("rule-edit", args=[lesson.pk]))

    assert '<span class="lesson-frame">Not again:</span> took the &lt;b&gt;rush' in card
    assert "Word the lesson" in card
    assert not editor.context["form"]["action"].value()
    assert "Not again: took the &lt;b&gt;rush" in editor.text
