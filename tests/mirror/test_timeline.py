from datetime import date

import pytest

from cognition.lab.timeline import Axis
from cognition.mirror import likeness
from cognition.mirror import timeline as module
from cognition.mirror.timeline import timeline
from cognition.review.resolutions import resolve
from cognition.rules.past import rules_at
from mindbase.refusals import Missing
from taxonomy.services.links import add_link
from tests.consult.minds import place
from tests.lab.minds import repeat
from tests.minds import OWNER, contradiction
from tests.mirror.diaries import entry, finding, lesson, noon

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted", "judge")]


def turns(story):
    return [(point.quote.day.year, point.turn) for point in story.points]


def test_a_diary_imported_today_is_drawn_over_the_years_that_it_was_written():
    rule = lesson("2018-03-01", "take it", approved=True)
    repeat(rule, entry("2015-01-01", "Take them all."))
    lesson("2019-01-01", "accept it")
    finding(rule, "2020-01-01", "Took one.")
    finding(rule, "2021-01-01", "Passed one up.", followed=False)
    contradiction(rule, lesson("2023-01-01", "rest", "I am tired"))
    [story] = timeline(rule.lineage_id).stories
    assert turns(story) == [
        (2015, "first"),
        (2018, "again"),
        (2019, "again"),
        (2020, "followed"),
        (2021, "broken"),
        (2023, "contradicted"),
    ]
    assert rules_at([rule.pk], noon("2024-01-01")) == []


@pytest.mark.parametrize(
    ("resolution", "after"), [("keep_b", [(2023, "reversed")]), ("keep_a", []), ("no_conflict", [])]
)
def test_only_giving_a_lesson_up_reverses_it(resolution, after):
    old, new = lesson("2018-03-01", "take it"), lesson("2023-01-01", "rest", "I am tired")
    resolve(actor=OWNER, contradiction_id=contradiction(old, new).pk, resolution=resolution)
    stories = {story.rule: turns(story) for story in timeline().stories}
    assert stories[old] == [(2018, "first"), *after]
    assert stories[new] == [(2023, "first")]


def test_a_passage_is_one_point():
    rule = lesson("2018-03-01", "say no", approved=True)
    told = entry("2019-01-01", "Said no.")
    repeat(rule, told)
    finding(rule, None, told, status="confirmed")
    assert turns(timeline(rule.lineage_id).stories[0]) == [(2018, "first"), (2019, "followed")]


def test_like_lessons_share_a_lane_under_the_approved_one_and_the_busiest_comes_first():
    alone = lesson("2017-01-01", "wait", "I am angry")
    lesson("2018-01-01", "say no")
    approved = lesson("2019-01-01", "decline", approved=True)
    found = timeline()
    assert [story.rule for story in found.stories] == [approved, alone]
    assert [month.first_day.year for month in found.months] == [2017, 2018, 2019]


def test_a_concept_has_the_lessons_that_are_filed_under_it():
    filed, _other = lesson("2018-01-01", "say no"), lesson("2017-01-01", "wait", "I am angry")
    concept = place("concept", "Overcommitment")
    add_link(actor=OWNER, node=filed.lineage, relation="INSTANCE_OF", target=concept)
    assert [story.rule for story in timeline(concept.pk).stories] == [filed]
    with pytest.raises(Missing):
        timeline(concept.pk + 1000)


def test_a_large_mind_draws_its_most_quoted_lessons_and_counts_the_rest(monkeypatch):
    monkeypatch.setattr(module, "PAIRS", 1)
    monkeypatch.setattr(likeness, "FEWEST_ASKED", 1)
    rules = [lesson("2018-01-01", f"do {number}", f"case {number}") for number in range(3)]
    repeat(rules[1], entry("2019-01-01", "Once more."))
    found = timeline()
    assert ([story.rule for story in found.stories], found.left_out) == ([rules[1]], 2)


@pytest.mark.parametrize("last", [date(2015, 3, 31), date(2016, 2, 1), date(2045, 12, 31)])
def test_an_axis_holds_its_days_and_has_a_few_labels(last):
    axis = Axis.over([date(2015, 3, 1), last])
    assert 0 == axis.x(date(2015, 3, 1)) < axis.x(last) < 100
    assert 1 <= len(axis.ticks) <= 5
