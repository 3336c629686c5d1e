import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality.diaries import undone
from cognition.domain.mirror import FEWEST_CASES, Share
from cognition.mirror.fidelity import fidelity
from cognition.models import Thought
from cognition.review.feedback import modify
from cognition.review.outcomes import record_outcome
from cognition.track_record.tracking import track
from tests.lab.minds import repeat
from tests.minds import OWNER
from tests.mirror.diaries import entry, episode, finding, lesson, source_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted", "judge")]

SUBJECTS = ("angry", "discount", "rush", "tax")


def said():
    return {
        case.quote.text: (case.outcome.heuristic.action, case.outcome.followed)
        for case in fidelity().cases
    }


@pytest.fixture
def plain_judge(rule_judge):
    rule_judge.says("waited", "keeps", "wait")
    rule_judge.says("pounced", "breaks", "wait")


def test_a_life_with_planted_answers_gives_them_back(plain_judge):
    lesson("2020-01-01", "wait", "I am angry", approved=True)
    lesson("2020-01-01", "wait", "tax is due")
    episode("2019-01-01", "Angry, and pounced, before I knew better.", "bad")
    episode("2021-06-01", "The tax came and I waited.", "good")
    deeds = [("waited", "good")] * 9 + [("waited", "bad")] * 3 + [("waited", "unknown")]
    deeds += [("pounced", "bad")] * 2 + [("pounced", "good")]
    for day, (deed, result) in enumerate(deeds, 10):
        episode(f"2021-01-{day}", f"Angry on the {day}th, and {deed}.", result)
    track(actor=OWNER)
    found = fidelity()
    assert (found.share, found.unconfirmed, found.unspoken) == (Share(13, 16), 16, 1)
    assert (found.went_well_followed.value, found.went_well_broken) == (0.75, Share(1, 3))


def test_too_few_cases_give_no_figure():
    assert Share(FEWEST_CASES - 1, FEWEST_CASES - 1).value is None
    assert Share(FEWEST_CASES, FEWEST_CASES).value == 1


DAYS = st.integers(1, 8)


@settings(max_examples=8)
@given(
    rules=st.dictionaries(st.sampled_from(SUBJECTS), DAYS, min_size=2),
    deeds=st.lists(
        st.tuples(DAYS, st.sampled_from(SUBJECTS), st.sampled_from(["waited", "pounced"])),
        min_size=4,
        max_size=6,
        unique=True,
    ),
)
def test_a_diary_cut_short_gives_the_same_earlier_cases(plain_judge, rules, deeds):
    def replay(until):
        with undone():
            for subject, day in rules.items():
                if day <= until:
                    lesson(f"2020-01-0{day}", "wait", subject, approved=True)
            for day, subject, deed in deeds:
                if day <= until:
                    episode(f"2020-01-0{day}", f"{day} {subject} {deed}")
            track(actor=OWNER)
            return said()

    def planted(until):
        return {
            f"{day} {subject} {deed}": ("wait", deed == "waited")
            for day, subject, deed in deeds
            if rules.get(subject, day) < day <= until
        }

    assert (replay(5), replay(8)) == (planted(5), planted(8))


def test_an_older_repeat_does_not_date_words_that_came_later():
    rule = lesson("2022-01-01", "say no", approved=True)
    repeat(rule, entry("2019-01-01", "No."))
    repeat(rule, entry("2024-01-01", "Still no."))
    for day in ("2020-01-01", "2022-01-01", "2023-01-01"):
        finding(rule, day, day, status="confirmed")
    assert list(said()) == ["2023-01-01"]


def test_a_rule_from_an_undated_note_counts_from_its_import():
    rule = lesson("2019-01-01", "say no", approved=True)
    Thought.objects.filter(pk=source_of(rule).pk).update(timestamp=None)
    finding(rule, "2020-01-01", "Before.")
    finding(rule, -2, "After.")
    assert list(said()) == ["After."]


def test_an_episode_goes_by_the_date_that_its_note_has_now():
    rule = lesson("2019-01-01", "say no", approved=True)
    found = finding(rule, "2020-01-01", "Said no.")
    Thought.objects.filter(pk=found.thought_id).update(timestamp="2018-01-01T12:00Z")
    assert said() == {}


@pytest.mark.parametrize(
    ("action", "changes", "counts"),
    [
        ("say no", {"action": "say yes"}, False),
        ("say no", {"rationale": "it never pays"}, True),
        ("Not again: said yes", {"action": "say no"}, True),
    ],
)
def test_a_rule_changed_with_hindsight_predicts_nothing_before(
    scripted_models, action, changes, counts
):
    rule = lesson("2019-01-01", action, approved=True)
    edited = modify(actor=OWNER, heuristic_id=rule.pk, changes=changes).row
    finding(edited, "2020-01-01", "A job came.")
    assert bool(said()) == counts


def test_an_episode_is_one_case_and_the_surest_rule_answers_for_it():
    rules = [lesson("2019-01-01", action, approved=True) for action in ("take it", "say no")]
    later = lesson("2021-01-01", "haggle", approved=True)
    told = episode("2020-01-01", "Took it.")
    finding(rules[0], None, told, score=0.6)
    finding(rules[1], None, told, followed=False, score=0.8)
    finding(later, None, told, score=0.99)
    assert said() == {"Took it.": ("say no", False)}


def test_each_outcome_that_the_owner_records_is_a_case():
    rule = lesson("2019-01-01", "say no", approved=True)
    for followed in (True, False):
        record_outcome(actor=OWNER, heuristic_id=rule.pk, followed=followed)
    assert fidelity().share == Share(1, 2)


def test_a_later_and_nearer_rule_takes_no_case_from_an_earlier_one(scripted, rule_judge):
    scripted.near("rush", "hurried", 0.86)
    rule_judge.says("refused", "keeps", "")
    lesson("2019-01-01", "say no", "a job is hurried", approved=True)
    lesson("2021-01-01", "ask for double", approved=True)
    episode("2020-01-01", "I refused the rush job")
    track(actor=OWNER)
    assert said() == {"I refused the rush job": ("say no", True)}
