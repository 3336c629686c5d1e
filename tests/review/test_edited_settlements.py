"""An edit reopens a settlement that no longer fits."""

import pytest

from cognition.models import Contradiction
from cognition.recall import comparing
from cognition.reports.invariants import broken_invariants
from cognition.review.authoring import write_rule
from cognition.review.feedback import modify
from cognition.review.resolutions import resolve
from cognition.review.undo import undo
from cognition.rules.contradictions import precedence
from mindbase.refusals import Stale
from semantics.errors import ModelUnavailable
from taxonomy.services.vocabulary import project_named
from tests.minds import OWNER, learn

pytestmark = pytest.mark.django_db

GENERAL, HOTFIX = "never deploy on Friday", "deploy a hotfix on Friday"
FLAT, REWORDED = "always deploy on Friday", "ship a hotfix on Friday"
NARROW, BROAD, UNRELATED = "deploy a typo fix on Friday", "deploy on any day", "water the ferns"


@pytest.fixture
def pair(judge):
    judge.says(HOTFIX, REWORDED, "duplicate")
    for narrower, wider in ((HOTFIX, GENERAL), (NARROW, GENERAL), (GENERAL, BROAD)):
        judge.says(narrower, wider, "exception")
    for action in (GENERAL, HOTFIX):
        write_rule(actor=OWNER, action=action)
    yield Contradiction.objects.get()
    assert broken_invariants() == []


def settle(pair, resolution, **more):
    if resolution == "scoped":
        more = {f"{side}_scope": project_named(actor=OWNER, name=side * 3) for side in "ab"}
    return resolve(actor=OWNER, contradiction_id=pair.pk, resolution=resolution, **more)


def edit(rule, action):
    return modify(actor=OWNER, heuristic_id=rule.pk, changes={"action": action})


def state():
    """What is open, and what is settled."""
    opened = Contradiction.objects.filter(open=True).values_list("b__action", "opened_by")
    settled = Contradiction.objects.exclude(resolution="").values_list("resolution", flat=True)
    return list(opened), list(settled)


@pytest.mark.parametrize(
    ("resolution", "action", "reopens"),
    [
        ("exception", REWORDED, False),
        ("exception", NARROW, False),
        ("exception", FLAT, True),
        ("exception", BROAD, True),
        ("exception", UNRELATED, True),
        ("no_conflict", REWORDED, False),
        ("no_conflict", UNRELATED, False),
        ("no_conflict", FLAT, True),
        ("keep_a", REWORDED, False),
        ("keep_a", FLAT, True),
        ("keep_b", FLAT, False),
        ("scoped", FLAT, False),
    ],
)
def test_which_edits_reopen_and_that_undo_settles_again(pair, resolution, action, reopens):
    settle(pair, resolution)

    edited = edit(pair.b, action)

    assert state() == (([(action, "edit")], []) if reopens else ([], [resolution]))
    undo(actor=OWNER, act_id=edited.act)
    assert state() == ([], [resolution])


def test_an_exception_edited_into_a_flat_opposite_overrides_nothing(api, pair):
    settle(pair, "exception")

    edit(pair.b, FLAT)

    assert precedence() == []
    assert api.get("/health/cognition").json()["integrity"] == 0


@pytest.mark.parametrize(("relation", "reopens"), [("exception", False), ("conflict", True)])
def test_the_general_side_is_followed_too(pair, judge, relation, reopens):
    settle(pair, "exception")
    judge.says(HOTFIX, "never deploy late in the week", relation)

    edit(pair.a, "never deploy late in the week")

    assert Contradiction.objects.filter(open=True).exists() == reopens


def test_small_edits_are_measured_from_the_wording_that_was_settled(pair, judge):
    settle(pair, "exception")
    judge.says(REWORDED, FLAT, "duplicate")

    edit(edit(pair.b, REWORDED).row, FLAT)

    assert state() == ([(FLAT, "edit")], [])


def test_the_undo_can_be_undone_and_that_too(pair):
    settle(pair, "exception")
    undone = undo(actor=OWNER, act_id=edit(pair.b, FLAT).act)

    redone = undo(actor=OWNER, act_id=undone)

    assert state() == ([(FLAT, "edit")], [])
    undo(actor=OWNER, act_id=redone)
    assert state() == ([], ["exception"])


def test_once_settled_anew_the_settlement_must_be_undone_before_the_edit(pair):
    settle(pair, "exception")
    edited = edit(pair.b, FLAT)
    anew = settle(Contradiction.objects.get(open=True), "no_conflict")

    with pytest.raises(Stale, match="later change"):
        undo(actor=OWNER, act_id=edited.act)

    undo(actor=OWNER, act_id=anew.act)
    undo(actor=OWNER, act_id=edited.act)
    assert state() == ([], ["exception"])


def test_an_edit_without_models_is_followed_by_the_next_inference(pair, monkeypatch):
    def unavailable(wordings):
        raise ModelUnavailable("no models")

    settle(pair, "exception")
    with monkeypatch.context() as offline:
        offline.setattr(comparing, "embed", unavailable)
        edit(pair.b, FLAT)
    assert state() == ([], ["exception"])

    assert learn().contradiction_ids == [Contradiction.objects.get(open=True).pk]
