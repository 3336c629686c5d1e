"""One answer to the contradictions that share a rule."""

import pytest
from django.core.management import CommandError, call_command

from cognition.domain.contradictions import groups
from cognition.models import Contradiction, Heuristic
from cognition.review.resolutions import resolve
from cognition.rules.contradictions import precedence
from tests.minds import OWNER, contradiction, rule

pytestmark = pytest.mark.django_db

THEM = ("older", "newer")


@pytest.fixture
def shared():
    """It is side b of one contradiction and side a of the other."""
    older, middle, newer = map(rule, ("older", "it", "newer"))
    contradiction(older, middle), contradiction(middle, newer)
    return middle


def ids():
    return list(Contradiction.objects.order_by("pk").values_list("pk", flat=True))


def settle(api, shared, resolution, chosen=None):
    given = {"heuristic_id": shared.pk, "resolution": resolution, "ids": chosen or ids()}
    return api.post("/contradictions/resolve", given)


def state():
    action = dict(Heuristic.objects.values_list("lineage", "action"))
    return (
        set(Heuristic.objects.filter(active=True).values_list("action", flat=True)),
        {action[winner] for winner, _ in precedence()},
        Contradiction.objects.filter(open=True).count(),
    )


@pytest.mark.parametrize(
    ("resolution", "active", "winners"),
    [
        ("keep", {"it"}, {"it"}),
        ("drop", {*THEM}, {*THEM}),
        ("exception", {"it", *THEM}, {"it"}),
        ("general", {"it", *THEM}, {*THEM}),
        ("no_conflict", {"it", *THEM}, set()),
    ],
)
def test_each_answer_is_one_act_and_one_undo(api, shared, resolution, active, winners):
    before = state()

    settled = settle(api, shared, resolution)

    assert [bool(pair["resolution"]) for pair in settled.json()] == [True, True]
    assert state() == (active, winners, 0)
    api.post("/undo", {"act": settled["Mind-Act"]})
    assert state() == before
    assert set(Heuristic.objects.values_list("review", flat=True)) == {"pending"}


def test_what_was_not_chosen_stays_open(api, shared):
    settle(api, shared, "keep", ids()[:1] * 2)

    assert state() == ({"it", "newer"}, {"it"}, 1)


def test_one_that_cannot_be_settled_leaves_all_as_they_were(api, shared):
    ours = ids()
    stranger = contradiction(rule("x"), rule("y"))
    before = state()

    assert list(settle(api, shared, "keep").json()) == ["ids"]
    assert state() == before
    resolve(actor=OWNER, contradiction_id=ours[1], resolution="no_conflict")
    assert settle(api, shared, "keep", ours).status_code == 409
    assert settle(api, shared, "keep", [ours[0], stranger.pk + 1]).status_code == 404
    assert state()[0] == before[0]


def test_the_most_contradicted_rule_leads_and_a_lone_pair_is_no_group():
    pairs = {1: (1, 9), 2: (2, 9), 3: (3, 9), 4: (1, 4), 5: (5, 6), 6: (5, 7), 7: (20, 21)}

    assert list(groups(pairs).items()) == [(9, [1, 2, 3]), (5, [5, 6])]


def test_the_terminal_lists_the_command_that_settles_them(shared, capsys):
    call_command("contradictions")
    offered = capsys.readouterr().out.splitlines()[-1].partition(": mind ")[2]

    with pytest.raises(CommandError, match="--rule"):
        call_command("resolve", *ids(), "no_conflict")
    call_command(*offered.replace("RESOLUTION", "keep").split())

    assert state() == ({"it"}, {"it"}, 0)
