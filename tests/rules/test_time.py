"""as_of, drift, explain and undo."""

import json
from contextlib import suppress
from itertools import combinations

import pytest
from django.core.management import call_command
from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from cognition.models import Contradiction, Heuristic
from cognition.reports.health import health, integrity_over_time
from cognition.reports.invariants import broken_invariants
from cognition.review.authoring import write_rule
from cognition.review.feedback import give_feedback, modify
from cognition.review.outcomes import record_outcome
from cognition.review.resolutions import reopen, resolve
from cognition.review.undo import undo
from cognition.rules.modes import set_mode
from mindbase.models import Event
from mindbase.refusals import Refusal, Stale
from tests.minds import OWNER, contradiction, learn, rule

pytestmark = pytest.mark.django_db

ACTIONS = ["I decline it", "I accept it anyway", "I ask for one first"]
MOVES = [
    *("approve", "reject", "modify", "outcome", "undo", "undo", "mode", "reopen"),
    *("keep_a", "keep_b", "exception", "no_conflict", "replace"),
]


def play(move, n, acts):
    """Make one of the owner's moves on the nth thing it can apply to, and give its act."""

    def nth(rows):
        return rows[n % len(rows)]

    target = {"actor": OWNER, "heuristic_id": nth(Heuristic.objects.order_by("id")).pk}
    pair = {"actor": OWNER, "contradiction_id": nth(Contradiction.objects.order_by("id")).pk}
    match move:
        case "approve" | "reject":
            return give_feedback(**target, verdict=move).act
        case "modify":
            return modify(**target, changes={"action": nth(ACTIONS)}).act
        case "outcome":
            return record_outcome(**target, followed=n % 2 == 0, result="good").act
        case "undo":
            return undo(actor=OWNER, act_id=nth(acts[::-1])) if acts else None
        case "mode":
            return set_mode(actor=OWNER, name=nth(["analysis", "values", "execution"])).act
        case "reopen":
            return reopen(**pair).act
    return resolve(**pair, resolution=move, narrower=nth("ab"), rule={"action": nth(ACTIONS)}).act


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 5)), min_size=3, max_size=10))
def test_any_history_keeps_one_active_version_and_as_of_gives_every_earlier_state(api, moves):
    def listing(**query):
        return [api.get("/heuristics", {**m, **query}).json() for m in ({}, {"mode": "all"})]

    with transaction.atomic():
        for a, b in combinations([rule(action) for action in ACTIONS], 2):
            contradiction(a, b)
        acts, past = [], []
        for move, n in moves:
            past.append((timezone.now(), listing(), health().integrity))
            with suppress(Refusal):
                acts += filter(None, [play(move, n, acts)])

        active = Heuristic.objects.filter(active=True).values("lineage").annotate(n=Count("id"))
        assert not active.filter(n__gt=1)
        assert [broken for broken in broken_invariants() if "index" not in broken] == []
        for moment, listed, _ in past:
            assert listing(as_of=moment.isoformat()) == listed
        assert integrity_over_time([p[0] for p in past]) == [p[2] for p in past]
        transaction.set_rollback(True)


@pytest.mark.parametrize(
    "move", ["approve", "reject", "modify", "outcome", "mode", "keep_b", "replace"]
)
def test_an_undo_puts_everything_back(api, move):
    contradiction(rule("I accept it"), rule("I refuse it"))

    def everything():
        return [
            api.get(path).json() for path in ("/heuristics", "/contradictions", "/mode/current")
        ]

    before, act = everything(), play(move, 0, [])
    assert everything() != before

    assert api.post("/undo", {"act": act}).status_code == 200
    assert everything() == before
    assert api.post("/undo", {"act": act}).status_code == 409


def test_an_act_that_a_later_one_builds_on_is_not_undone():
    second = modify(actor=OWNER, heuristic_id=rule().pk, changes={"action": "ask for one"})
    modify(actor=OWNER, heuristic_id=second.row.pk, changes={"action": "postpone it"})

    with pytest.raises(Stale, match="later change"):
        undo(actor=OWNER, act_id=second.act)

    assert Heuristic.objects.get(active=True).version == 3


def test_what_inference_did_is_not_the_owners_to_undo():
    rule()

    with pytest.raises(Refusal, match="own acts"):
        undo(actor=OWNER, act_id=Event.objects.filter(verb="propose")[0].act)


def test_undoing_a_written_rule_does_not_take_later_notes_with_it():
    written = write_rule(actor=OWNER, condition="a meeting has no agenda", action="I decline it")
    learn("Si una reunión no tiene agenda, la rechazo.")

    with pytest.raises(Stale, match="later note"):
        undo(actor=OWNER, act_id=written.act)

    assert Heuristic.objects.get().active


def test_drift_tells_what_changed_between_two_times(api, capsys):
    kept, dropped, reworded, _untouched = (rule(action) for action in "abcd")
    pair = contradiction(kept, dropped)
    since = timezone.now().isoformat()
    resolve(actor=OWNER, contradiction_id=pair.pk, resolution="keep_a")
    child = modify(actor=OWNER, heuristic_id=reworded.pk, changes={"action": "e"}).row
    proposed = rule("f")
    until = timezone.now().isoformat()
    rule("too late")

    report = api.get("/drift", {"since": since, "until": until}).json()

    assert [(change["kind"], change["heuristic"]["id"]) for change in report["results"]] == [
        ("modified", child.pk),
        ("approved", kept.pk),
        ("retired", dropped.pk),
        ("proposed", proposed.pk),
    ]
    assert report["contradictions_settled"] == [pair.pk]
    call_command("drift", since, until, "--json")
    assert json.loads(capsys.readouterr().out)["results"] == report["results"]


def test_explain_leads_from_a_rule_to_its_thoughts_versions_and_decisions(api, capsys):
    parent = rule()
    child = modify(actor=OWNER, heuristic_id=parent.pk, changes={"action": "ask for one"}).row

    told = api.get(f"/heuristics/{child.pk}/explain").json()
    call_command("explain", child.pk)

    assert [version["id"] for version in told["versions"]] == [parent.pk, child.pk]
    assert told["evidence"][0]["thought"]["content"] == "If a meeting has no agenda, decline it."
    assert {event["verb"] for event in told["events"]} == {"propose", "modify"}
    assert "owner:owner modify" in capsys.readouterr().out


def test_a_terminal_lists_the_past_too(capsys):
    proposal, then = rule("decline \x1b[2J it"), timezone.now().isoformat()
    call_command("feedback", proposal.pk, "reject")
    capsys.readouterr()

    call_command("rules")
    call_command("rules", "--as-of", then)

    now, earlier = capsys.readouterr().out.splitlines()
    assert now == "No rule is listed."
    assert earlier.endswith("decline \ufffd[2J it  [pending, confidence 0.60, utility 0.50]")
