import pytest

from cognition.models import Contradiction, Evidence, Heuristic, Mode, RuleVector
from cognition.reports.invariants import broken_invariants
from tests.minds import learn

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (
            lambda: Heuristic.objects.update(utility=0.9),
            "2 rules differ from their last audit event",
        ),
        (lambda: Evidence.objects.update(quote="invented"), "2 quotes are not in their thought"),
        (lambda: Evidence.objects.all().delete(), "2 inferred rules never had evidence"),
        (
            lambda: RuleVector.objects.all().delete(),
            "2 rules are missing from Active Recall's index",
        ),
        (
            lambda: Contradiction.objects.update(open=False),
            "1 contradictions are closed though unsettled",
        ),
        (lambda: Mode.objects.update(current=False), "no mode is current"),
    ],
)
def test_damage_is_named(damage, complaint):
    learn("If it rains, take the car.", "If it rains, do not take the car.")
    assert broken_invariants() == []

    damage()

    assert broken_invariants() == [complaint]
