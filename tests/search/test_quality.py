"""The real search encoder, on one tuning life, with floors that a regression would fall through."""

import pytest

from benchmarks.quality.cases import BUNDLED
from benchmarks.quality.metrics import share
from benchmarks.quality.retrieval import questions_of
from cognition.search.indexing import index_waiting
from labelled.lives import read_life
from tests.consult.minds import ask
from tests.minds import thought


@pytest.mark.django_db
@pytest.mark.judgement
def test_most_questions_get_a_right_precedent_from_a_diary_that_was_never_read():
    life = read_life(BUNDLED / "lives" / "tuning" / "es-relojera.toml")
    lessons = {thought(entry.marked.text): entry.lesson for entry in life.entries}
    index_waiting()
    found = (
        any(lessons[one.thought] in right for one in ask(question).precedents)
        for question, right in questions_of(life).items()
    )
    assert share(found) >= 0.65
