import pytest
from django.core.management import CommandError, call_command

from cognition.models import Heuristic
from cognition.review.outcomes import record_outcome
from cognition.rules.derived import refresh
from mindbase.audit import acting
from mindbase.refusals import Missing
from tests.minds import AGENT, OWNER, rule

pytestmark = pytest.mark.django_db


def utility():
    return Heuristic.objects.get(active=True).utility


def test_an_outcome_moves_utility_and_recomputing_does_not_compound(api):
    approved = rule(approved=True)

    api.post("/outcomes", {"heuristic_id": approved.pk, "followed": True, "result": "bad"})
    with acting(OWNER, "refresh") as act:
        refresh(act, approved.lineage_id)

    assert utility() == 0.56
    assert api.get("/heuristics", {"mode": "execution"}).json()["count"] == 0


def test_an_agents_report_counts_once_the_owner_confirms_or_corrects_it(api):
    approved = rule(approved=True)
    report = record_outcome(actor=AGENT, heuristic_id=approved.pk, followed=True, result="bad").row
    assert utility() == 0.7
    pending = api.get("/outcomes", {"status": "pending", "heuristic_id": approved.pk}).json()
    assert pending["count"] == 1

    api.post(f"/outcomes/{report.pk}/review", {"confirm": True, "result": "good"})
    assert utility() == 0.76
    api.post(f"/outcomes/{report.pk}/review", {"confirm": False})
    assert utility() == 0.7


def test_to_an_agent_an_unreviewed_rule_does_not_exist():
    with pytest.raises(Missing, match="There is no rule"):
        record_outcome(actor=AGENT, heuristic_id=rule().pk, followed=True)


def test_an_outcome_from_a_terminal(capsys):
    approved = rule(approved=True)

    call_command("outcome", approved.pk, "broken", "bad")

    assert "utility 0.76" in capsys.readouterr().out
    with pytest.raises(CommandError, match="happened_at"):
        call_command("outcome", approved.pk, "broken", "--at", "yesterday")
