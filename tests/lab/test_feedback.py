import pytest
from django.urls import reverse

from cognition.models import Heuristic, Outcome, Thought
from cognition.review.feedback import give_feedback
from cognition.review.outcomes import record_outcome
from cognition.rules.derived import refresh_evidence
from tests.lab.minds import repeat, reworded
from tests.minds import AGENT, OWNER, contradiction, rule, thought

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
WORDING = {"condition": "a meeting has no agenda", "action": "ask for one", "type": "rule"}


def state(of):
    return Heuristic.objects.values_list("review", "active").get(pk=of.pk)


def press(lab, decision, on):
    sent = {"decision": decision, "rule": f"{on.pk}:{on.review}"}
    return lab.post(reverse("rules-decide"), sent, headers=HTMX)


def test_a_verdict_offers_undo(lab, take_back):
    proposed = rule()
    response = press(lab, "approve", proposed)
    assert state(proposed) == ("approved", True)
    take_back(response)
    assert state(proposed) == ("pending", True)


def test_a_second_tab_cannot_approve_what_the_first_rejected(lab):
    proposed = rule()
    give_feedback(actor=OWNER, heuristic_id=proposed.pk, verdict="reject")
    response = press(lab, "approve", proposed)
    assert (response.status_code, response["HX-Refresh"]) == (409, "true")
    assert state(proposed) == ("rejected", False)
    assert "perhaps in another tab" in lab.get(reverse("rules")).text


def test_one_stale_rule_stops_a_whole_selection(lab):
    fresh, edited = rule("do one"), rule("do two")
    reworded(edited, "do three")
    chosen = {"decision": "reject", "rule": [f"{fresh.pk}:pending", f"{edited.pk}:pending"]}
    response = lab.post(reverse("rules-decide"), chosen)
    assert response.status_code == 409
    assert "superseded by version 2" in response.text
    assert state(fresh) == ("pending", True)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"decision": "approve"}, "Select at least one"),
        ({"decision": "approve", "rule": "x:pending"}, "Select at least one"),
        ({"decision": "burn", "rule": "1:pending"}, "approve or to reject"),
        ({"decision": "approve", "rule": "9" * 5000}, "Select at least one"),
        ({"decision": "approve", "rule": "987654321:pending"}, "There is no rule"),
    ],
)
def test_a_senseless_verdict_is_explained_in_plain_text(lab, sent, cause):
    response = lab.post(reverse("rules-decide"), sent, headers=HTMX)
    assert response.status_code in (400, 404)
    assert response["Content-Type"].startswith("text/plain")
    assert cause in response.text


def test_an_edit_makes_version_two_and_shows_the_words_that_changed(lab):
    first = rule("decline it politely")
    sent = {**WORDING, "action": "postpone it politely"}
    response = lab.post(reverse("rule-edit", args=[first.pk]), sent, follow=True)
    assert response.context["rule"].parent == first
    assert "<del>decline</del> <ins>postpone</ins>" in response.text


def test_undoing_an_edit_leads_back_to_the_earlier_version(lab):
    first = rule()
    second = reworded(first, "ask for one")
    page = reverse("rule", args=[second.pk])
    edit, _proposal = lab.get(page).context["steps"]
    response = lab.post(reverse("undo", args=[edit.act]), headers={"Referer": page}, follow=True)
    assert response.context["rule"] == first
    assert [step.undone for step in response.context["steps"]] == [False, True, False]


def test_an_edit_of_a_stale_version_keeps_what_was_typed(lab):
    first = rule()
    reworded(first, "leave early")
    response = lab.post(reverse("rule-edit", args=[first.pk]), WORDING, headers=HTMX)
    assert "superseded by version 2" in response.text
    assert "ask for one</textarea>" in response.text


def test_writing_a_known_rule_approves_it_instead(lab):
    known = rule("ask for one")
    response = lab.post(reverse("rule-write"), WORDING, follow=True)
    assert "You already had this rule" in response.text
    assert list(Heuristic.objects.approved()) == [known]


def test_a_wrong_merge_is_split_off_and_that_too_can_be_undone(lab, take_back):
    known = rule()
    merged = repeat(known, thought("Water the tomatoes at dawn."))
    address = reverse("unmerge", args=[merged.pk])
    assert address in lab.get(reverse("rule", args=[known.pk])).text
    response = lab.post(address)
    assert Heuristic.objects.filter(active=True).latest("id").action == merged.quote
    take_back(response)
    assert list(Heuristic.objects.filter(active=True)) == [known]


def test_a_bad_outcome_lowers_utility_and_shows_in_the_score_history(lab):
    held = rule(approved=True)
    told = {"followed": "yes", "result": "bad", "note": "They were offended."}
    response = lab.post(reverse("rule-outcome", args=[held.pk]), told, follow=True)
    assert [step.scores.utility for step in response.context["steps"]] == [0.56, 0.7]
    assert "They were offended." in response.text


def test_an_agents_report_counts_once_confirmed(lab):
    held = rule(approved=True)
    report = record_outcome(actor=AGENT, heuristic_id=held.pk, followed=False).row
    assert "Reported by an agent" in lab.get(reverse("rule", args=[held.pk])).text
    lab.post(reverse("outcome-judge", args=[report.pk]), {"confirm": "yes"})
    assert Outcome.objects.get().status == "confirmed"


def test_an_expired_sign_in_leads_to_the_sign_in_page_and_back(lab):
    lab.logout()
    response = lab.post(reverse("rules-decide"), headers={**HTMX, "Referer": "/lab/review/"})
    assert response["HX-Redirect"] == f"{reverse('sign-in')}?next=/lab/review/"


def test_the_way_back_never_leaves_the_lab(lab):
    response = lab.post(reverse("switch-mode"), {"name": "values", "next": "//example.org/"})
    assert response.url == reverse("dashboard")


def test_writing_a_known_rule_with_a_reason_keeps_the_reason(lab):
    known = rule("ask for one")
    response = lab.post(reverse("rule-write"), {**WORDING, "rationale": "time"}, follow=True)
    current = Heuristic.objects.approved().get()
    assert (current.parent, current.rationale) == (known, "time")
    assert "version 2 now replaces" in response.text


def test_writing_a_superseded_wording_says_what_it_replaced(lab):
    reworded(rule("ask for one"), "leave early")
    response = lab.post(reverse("rule-write"), WORDING, follow=True)
    assert "version 3 now replaces “a meeting has no agenda → leave early”" in response.text


def test_neither_an_edit_nor_a_replacement_copies_another_rule(lab):
    twin, edited = rule("ask for one"), rule("stay")
    pair = contradiction(edited, rule("leave"))
    for address in (
        reverse("rule-edit", args=[edited.pk]),
        reverse("contradiction", args=[pair.pk]),
    ):
        form = lab.post(address, {**WORDING, "resolution": "replace"}).context["form"]
        assert f"Rule {twin.pk} already says" in form.errors["action"][0]
    assert Heuristic.objects.filter(active=True).count() == Heuristic.objects.count() == 3


def test_an_undone_edit_is_neither_listed_nor_opened(lab, take_back):
    first = rule()
    take_back(lab.post(reverse("rule-edit", args=[first.pk]), WORDING))
    page = reverse("rule", args=[first.pk])
    assert f'href="{page}"' in lab.get(first.lineage.get_absolute_url()).text
    lab.post(reverse("rule-edit", args=[first.pk]), {**WORDING, "action": "leave"})
    listed = [version.action for version, _parent in lab.get(page).context["versions"]]
    assert listed == ["leave", "decline it"]


def test_keeping_a_flagged_rule_clears_the_flag_until_more_evidence_goes(lab, take_back):
    def flagged():
        record_outcome(actor=OWNER, heuristic_id=kept.pk, followed=True)
        return Heuristic.objects.get(pk=kept.pk).evidence_gone

    def lose(quote):
        Thought.objects.filter(pk=quote.thought_id).update(gone=True)
        refresh_evidence(actor=OWNER, thought_ids=[quote.thought_id])

    kept = rule(approved=True)
    lose(kept.lineage.evidence.get())
    take_back(press(lab, "approve", kept))
    assert flagged()
    press(lab, "approve", kept)
    assert not flagged()
    lose(repeat(kept, thought("Said again.")))
    assert flagged()
