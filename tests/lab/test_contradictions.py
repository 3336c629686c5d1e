from datetime import UTC, datetime

import pytest
from django.urls import reverse

from cognition.models import Contradiction, Heuristic
from cognition.review.feedback import modify
from cognition.review.undo import undo
from taxonomy.services.vocabulary import project_named
from tests.minds import OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    return contradiction(rule("decline it"), rule("accept it"))


def settle(lab, pair, resolution):
    return lab.post(reverse("contradiction-settle", args=[pair.pk]), {"resolution": resolution})


def send(lab, pair, **fields):
    return lab.post(reverse("contradiction", args=[pair.pk]), fields)


@pytest.mark.parametrize(
    ("button", "winner", "active"),
    [
        ("keep_a", "a", {"decline it"}),
        ("keep_b", "b", {"accept it"}),
        ("exception:a", "a", {"decline it", "accept it"}),
        ("exception:b", "b", {"decline it", "accept it"}),
        ("no_conflict", "", {"decline it", "accept it"}),
    ],
)
def test_each_resolution_is_one_click_and_one_undo(lab, pair, take_back, button, winner, active):
    assert f'value="{button}"' in lab.get(reverse("contradictions")).text
    response = settle(lab, pair, button)
    assert Contradiction.objects.values_list("open", "winner").get() == (False, winner)
    assert {each.action for each in Heuristic.objects.filter(active=True)} == active
    take_back(response)
    assert Contradiction.objects.get().open


def test_each_rule_can_be_given_its_own_project(lab, pair):
    work, home = (project_named(actor=OWNER, name=name) for name in ("Work", "Allotment"))
    refused = send(lab, pair, resolution="scoped", a_scope=work.pk, b_scope=work.pk)
    assert "need different projects" in refused.text
    send(lab, pair, resolution="scoped", a_scope=work.pk, b_scope=home.pk)
    assert "Allotment" in lab.get(reverse("contradictions-settled")).text


def test_both_can_be_replaced_by_a_new_rule(lab, pair):
    send(lab, pair, resolution="replace", action="ask for an agenda", type="rule")
    assert Heuristic.objects.get(active=True).action == "ask for an agenda"


def test_a_second_tab_is_told_that_it_is_settled_and_keeps_its_text(lab, pair):
    settle(lab, pair, "no_conflict")
    assert settle(lab, pair, "keep_a").status_code == 409
    response = send(lab, pair, resolution="replace", action="my new words", type="rule")
    assert "no longer open" in response.text
    assert "my new words" in response.text


def test_a_settlement_can_be_reopened(lab, pair):
    settle(lab, pair, "no_conflict")
    lab.post(reverse("contradiction-reopen", args=[pair.pk]))
    assert list(lab.get(reverse("contradictions")).context["page"]) == [pair]


@pytest.mark.parametrize(("kind", "changed"), [("conflict", True), ("exception", False)])
def test_a_conflict_written_years_apart_is_a_change_of_mind(lab, kind, changed):
    old, new = (
        rule(f"do as in {year}", noted={"timestamp": datetime(year, 1, 1, tzinfo=UTC)})
        for year in (2020, 2024)
    )
    contradiction(old, new, kind)
    assert ("changed your mind" in lab.get(reverse("contradictions")).text) == changed


def test_the_page_says_what_the_mode_hides(lab, pair):
    lab.post(reverse("switch-mode"), {"name": "analysis"})
    response = lab.get(reverse("contradictions"))
    assert not response.context["page"]
    assert "Analysis mode hides a side of 1 contradiction." in response.text
    assert list(lab.get(reverse("contradictions"), {"mode": "all"}).context["page"]) == [pair]


def test_a_stale_tab_does_not_revive_a_rule_that_was_replaced(lab, pair):
    send(lab, pair, resolution="replace", action="ask for an agenda", type="rule")
    verdict = {"decision": "approve", "rule": f"{pair.a_id}:pending"}
    assert "is now “replaced”" in lab.post(reverse("rules-decide"), verdict).text
    assert not Heuristic.objects.get(pk=pair.a_id).active


def test_the_owner_finds_the_other_rule_and_opens_a_contradiction(lab, take_back):
    hourly, fixed, _ = map(rule, ("bill by the hour", "quote a fixed price", "water the ferns"))
    choosing = f"{reverse('contradiction-new')}?a={hourly.pk}"
    assert choosing in lab.get(reverse("rule", args=[hourly.pk])).text
    assert hourly not in lab.get(choosing).context["choices"]
    assert lab.get(f"{choosing}&q=fixed").context["choices"] == [fixed]

    response = lab.post(reverse("contradiction-open"), {"a": hourly.pk, "b": fixed.pk})

    assert "Opened by you" in lab.get(response.url).text
    take_back(response)
    assert not lab.get(reverse("contradictions")).context["page"]


def test_the_contradictions_of_one_rule_are_settled_together(lab, pair, take_back):
    other = contradiction(pair.b, rule("ignore it"))
    page = reverse("contradiction-group", args=[pair.b_id])
    assert page in lab.get(reverse("contradictions")).text
    assert [found for found, _ in lab.get(page).context["rivals"]] == [pair, other]
    target = reverse("contradiction-group-settle", args=[pair.b_id])
    assert lab.post(target, {"resolution": "keep"}).status_code == 400

    response = lab.post(target, {"resolution": "keep", "ids": [pair.pk, other.pk]})

    assert Heuristic.objects.get(active=True) == pair.b
    take_back(response)
    assert Contradiction.objects.filter(open=True).count() == 2


def test_a_rule_does_not_list_the_contradictions_of_an_edit_that_was_undone(lab, scripted_models):
    kept, rival = rule("decline it"), rule("accept it")
    edited = modify(actor=OWNER, heuristic_id=kept.pk, changes={"action": "turn it down"})
    contradiction(rival, edited.row)
    undo(actor=OWNER, act_id=edited.act)
    for side in (kept, rival):
        assert lab.get(reverse("rule", args=[side.pk])).context["conflicts"] == []
