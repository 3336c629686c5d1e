"""One tuning life's draft, with the real models and floors well under what is measured."""

import pytest

from benchmarks.quality import Options, yardstick
from benchmarks.quality.diaries import type_lessons
from benchmarks.quality.metrics import share
from cognition.consult.check import check_draft
from tests.minds import OWNER


def broken(draft):
    passages = check_draft(actor=OWNER, draft=draft).passages
    return {clash.rule.pk for passage in passages for clash in passage.against}


@pytest.mark.judgement
def test_clashes_in_other_words_are_found_and_most_fine_sentences_pass(db):
    life = yardstick.lives(Options(part="tuning"))[0]
    lessons = {pk: life.lessons[name] for pk, name in type_lessons(life).items()}
    assert share(pk in broken(one.clash) for pk, one in lessons.items() if one.clash) >= 0.45
    assert share(bool(broken(one.fine)) for one in lessons.values() if one.fine) <= 0.3
