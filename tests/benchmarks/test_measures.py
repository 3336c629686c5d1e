import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality import Table
from benchmarks.quality.__main__ import main
from benchmarks.quality.cases import by_language
from benchmarks.quality.matching import count_matches, same_rule
from benchmarks.quality.metrics import Counts, calibration_error
from cognition.domain.rules import Wording

outcomes = st.lists(st.tuples(st.booleans(), st.booleans()))


def test_false_alarms_cost_precision_and_misses_cost_recall():
    counts = Counts.of([(True, True), (False, True), *[(True, False)] * 3, (False, False)])
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx((1 / 2, 1 / 4, 1 / 3))


def test_a_method_that_predicts_nothing_has_no_precision():
    counts = Counts.of([(True, False)])
    assert (counts.precision, counts.recall, counts.f1) == (None, 0, 0)


@settings(derandomize=True)
@given(outcomes, outcomes)
def test_counts_of_parts_add_up_to_the_whole(first, second):
    assert Counts.of(first) + Counts.of(second) == Counts.of(first + second)


def test_scores_that_come_true_as_often_as_they_say_are_calibrated():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == pytest.approx(0)


def test_overconfidence_does_not_cancel_underconfidence():
    assert calibration_error([(1.0, False), (0.0, True)]) == 1


def test_results_are_reported_together_and_by_language():
    cases = [{"language": "es"}, {"language": "en"}, {"language": "es"}]
    assert by_language(cases, [1, 2, 3]) == {"all": [1, 2, 3], "en": [2], "es": [1, 3]}


@pytest.mark.parametrize(
    ("label", "found"),
    [
        (("está frío", "No lo saques"), ("si esta frio", "no lo saques.")),
        (("it rains", "don't cycle to work"), ("it rains", "don’t cycle to work today")),
        (("", "always label the bags"), ("", "label the bags")),
    ],
)
def test_small_differences_leave_a_rule_right(label, found):
    assert same_rule(Wording(*label), Wording(*found))


@pytest.mark.parametrize(
    ("label", "found"),
    [
        (("it rains", "don't cycle to the office"), ("it rains", "cycle to the office")),
        (("unless it is raining hard", "cycle"), ("it is raining hard", "cycle")),
        (("antes de cerrar la caja", "contar"), ("después de cerrar la caja", "contar")),
        (("it rains", "take the bus"), ("", "take the bus")),
        (("it rains", "take the bus"), ("take the bus", "it rains")),
        (("it rains", "take the bus"), ("it rains", "take the bus because my coat is too thin")),
    ],
)
def test_a_rule_that_loses_its_sense_or_its_bounds_is_wrong(label, found):
    assert not same_rule(Wording(*label), Wording(*found))


def test_a_rule_found_twice_is_right_once():
    rule, other = Wording("it rains", "take the bus"), Wording("", "lock up")
    assert count_matches([rule, other], [rule, rule]) == Counts(hits=1, false_alarms=1, misses=1)


def test_a_cell_cannot_break_its_table():
    table = Table("Scores", ["method", "F1", "precision"], [["a|b\nc", 0.5, None]])
    assert table.markdown().endswith(r"| a\|b c | 0.500 | n/a |")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["spelling"], "no section named spelling"), (["--data", __file__], "is not a folder")],
)
def test_a_bad_argument_is_refused_by_name(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
