import pytest
from hypothesis import given
from hypothesis import strategies as st

from cognition.domain.modes import SHIPPED
from cognition.domain.rules import RuleType
from cognition.models import Heuristic
from cognition.review.feedback import give_feedback
from cognition.rules.modes import hidden_by, lens_named, reason_hidden
from cognition.search.listing import find_rules
from tests.minds import OWNER, contradiction, learn, rule

pytestmark = pytest.mark.django_db

BOUNDARIES = [
    ("analysis", 0.7, 0.0, "rule", True),
    ("analysis", 0.699, 1.0, "rule", False),
    ("analysis", 1.0, 1.0, "bias", False),
    ("analysis", 1.0, 1.0, "state", False),
    ("execution", 0.4, 0.601, "bias", True),
    ("execution", 0.399, 1.0, "rule", False),
    ("execution", 1.0, 0.6, "rule", False),
    ("learning", 0.201, 0.0, "bias", True),
    ("learning", 0.2, 1.0, "rule", False),
    ("values", 0.201, 0.0, "state", True),
    ("values", 0.2, 1.0, "principle", False),
]


@pytest.mark.parametrize(("mode", "confidence", "utility", "kind", "shown"), BOUNDARIES)
def test_a_mode_filters_inference_retrieval_and_contradictions_alike(
    api, mode, confidence, utility, kind, shown
):
    edge = rule(type=kind, confidence=confidence, utility=utility)
    contradiction(edge, rule("accept it", confidence=1.0, utility=1.0))

    assert lens_named(mode).admits(edge) is shown
    assert api.get("/heuristics", {"mode": mode}).json()["count"] == 1 + shown
    assert api.get("/contradictions", {"mode": mode}).json()["count"] == shown


def test_each_mode_ranks_in_its_own_way():
    sure = rule("a", confidence=0.95, utility=0.65)
    useful = rule("b", confidence=0.75, utility=0.9)
    valued = rule("c", type="preference", confidence=0.7, utility=0.7)

    def order(mode):
        return list(find_rules(lens_named(mode)))

    assert order("analysis") == [sure, useful, valued]
    assert order("execution") == [useful, valued, sure]
    assert order("learning") == [useful, sure, valued]
    assert order("values") == [valued, useful, sure]


def test_a_mode_says_why_it_hides_a_rule():
    analysis = lens_named("analysis")
    weak, biased = rule("a"), rule("b", type="bias")

    assert reason_hidden(analysis.hides_because(weak)) == "Its confidence is below 0.7."
    assert reason_hidden(analysis.hides_because(biased)) == "The mode suppresses its type."
    counts = [Heuristic.objects.filter(hidden).count() for _, hidden in hidden_by(analysis)]
    assert counts == [1, 1, 0, 0]


@given(
    lens=st.sampled_from(SHIPPED),
    kind=st.sampled_from(RuleType),
    confidence=st.integers(0, 10),
    utility=st.integers(0, 10),
)
def test_the_database_and_the_domain_agree(lens, kind, confidence, utility):
    made = rule(type=kind, confidence=confidence / 10, utility=utility / 10)

    assert find_rules(lens).filter(pk=made.pk).exists() == (lens.hides_because(made) is None)


def test_what_a_mode_refuses_is_held_and_still_gathers_evidence():
    note = "If the tests fail, do not merge the branch."
    learn(note, note, mode="execution")

    [held] = find_rules(lens_named("all"))
    assert held.held
    assert held.lineage.evidence.count() == 2
    assert not find_rules(lens_named("learning"))

    assert learn(mode="execution").released == 0
    assert learn(mode="learning").released == 1
    assert list(find_rules(lens_named("learning"))) == [held]


def test_approval_admits_a_held_rule():
    held = rule(held=True)

    give_feedback(actor=OWNER, heuristic_id=held.pk, verdict="approve")

    assert list(find_rules(lens_named("analysis"))) == [held]


def test_learning_is_the_default_and_a_choice_lasts(api):
    assert api.get("/mode/current").json()["name"] == "learning"
    api.post("/mode/set/", {"mode": "execution"})

    current = api.get("/mode/current/").json()
    assert (current["name"], current["min_utility"]) == ("execution", 0.6)
