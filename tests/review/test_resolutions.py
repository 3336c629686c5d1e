import pytest
from django.core.management import call_command
from django.utils.dateparse import parse_datetime

from cognition.models import Heuristic
from cognition.review.resolutions import resolve
from cognition.rules.contradictions import precedence
from mindbase.refusals import Forbidden
from taxonomy.services.vocabulary import project_named
from tests.minds import AGENT, OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    return contradiction(rule("decline it"), rule("accept it"))


def settle(api, pair, resolution, **more):
    return api.post(f"/contradictions/{pair.pk}/resolve", {"resolution": resolution, **more})


@pytest.mark.parametrize(
    ("resolution", "kept", "dropped"), [("keep_a", "a", "b"), ("keep_b", "b", "a")]
)
def test_keeping_one_side_approves_it_and_rejects_the_other(api, pair, resolution, kept, dropped):
    settled = settle(api, pair, resolution).json()

    assert (settled[kept]["review"], settled[dropped]["review"]) == ("approved", "rejected")
    assert (settled["open"], settled["winner"]) == (False, kept)


def test_a_settled_pair_does_not_reopen_when_its_loser_is_revived(api, pair):
    settle(api, pair, "keep_a")

    api.post("/feedback", {"heuristic_id": pair.b_id, "verdict": "approve"})

    assert api.get("/contradictions").json()["count"] == 0
    assert settle(api, pair, "keep_b").status_code == 409
    assert api.post(f"/contradictions/{pair.pk}/reopen").json()["open"]


def test_an_exception_needs_to_know_which_rule_is_narrower(api, pair):
    assert list(settle(api, pair, "exception").json()) == ["narrower"]

    settled = settle(api, pair, "exception", narrower="b").json()

    assert (settled["a"]["active"], settled["b"]["active"]) == (True, True)
    assert precedence() == [(pair.b.lineage_id, pair.a.lineage_id)]


def test_precedence_cannot_form_a_cycle(api):
    a, b, c = rule("a"), rule("b"), rule("c")
    settle(api, contradiction(a, b, "exception", narrower="a"), "exception")
    settle(api, contradiction(b, c, "exception", narrower="a"), "exception")
    closing = contradiction(a, c)

    refused = settle(api, closing, "exception", narrower="b")

    assert "cycle" in refused.json()["narrower"][0]
    assert settle(api, closing, "exception", narrower="a").status_code == 200


def test_each_rule_can_hold_in_its_own_project(api, pair):
    for name in ("Bakery", "Choir"):
        project_named(actor=OWNER, name=name)

    assert list(settle(api, pair, "scoped", a_scope="Bakery").json()) == ["b_scope"]
    assert list(settle(api, pair, "scoped", a_scope="Bakery", b_scope="bakery").json()) == [
        "b_scope"
    ]
    assert list(settle(api, pair, "scoped", a_scope="Mars", b_scope="Bakery").json()) == ["a_scope"]
    settled = settle(api, pair, "scoped", a_scope="bakery", b_scope="Choir").json()
    assert (settled["a_scope"], settled["b_scope"]) == ("Bakery", "Choir")


def test_a_new_rule_replaces_both_and_inherits_their_evidence(api, pair):
    settle(api, pair, "replace", rule={"condition": "there is no agenda", "action": "ask for one"})

    [new] = api.get("/heuristics").json()["results"]
    assert (new["action"], new["review"], len(new["evidence"])) == ("ask for one", "approved", 2)
    assert Heuristic.objects.filter(retired_as="replaced").count() == 2


def test_integrity_counts_only_approved_rules_in_dispute(api, pair):
    def integrity():
        return api.get("/health/cognition").json()["integrity"]

    rule("unrelated", approved=True)
    assert integrity() == 1
    api.post("/feedback", {"heuristic_id": pair.a_id, "verdict": "approve"})
    assert integrity() == 0.5
    settle(api, pair, "no_conflict")
    assert integrity() == 1


def test_one_between_two_unreviewed_rules_ranks_last(api, pair):
    reviewed = contradiction(rule("x", approved=True), rule("y"), score=0.6)

    listed = api.get("/contradictions").json()["results"]

    assert [found["id"] for found in listed] == [reviewed.pk, pair.pk]


@pytest.mark.parametrize(
    ("later", "kind", "expected"),
    [
        ("2026-01-01", "conflict", "b"),
        ("2024-02-01", "conflict", None),
        ("2026-01-01", "exception", None),
    ],
)
def test_a_conflict_written_far_apart_is_a_change_of_mind(api, later, kind, expected):
    old, new = (
        rule(day, noted={"timestamp": parse_datetime(f"{day}T12:00Z")})
        for day in ("2024-01-01", later)
    )
    contradiction(old, new, kind)

    assert api.get("/contradictions").json()["results"][0]["change_of_mind"] == expected


def test_an_agent_resolves_nothing(pair):
    with pytest.raises(Forbidden):
        resolve(actor=AGENT, contradiction_id=pair.pk, resolution="no_conflict")


def test_listing_and_settling_from_a_terminal(pair, capsys):
    call_command("contradictions")
    call_command("resolve", pair.pk, "exception", "--narrower", "a")
    call_command("contradictions")

    printed = capsys.readouterr().out
    assert f"A #{pair.a_id} a meeting has no agenda → decline it" in printed
    assert printed.endswith("the narrower is an exception.\nNo contradiction is open.\n")
