"""Work on many rules holds the write lock, so its queries must not grow with their number."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cognition.models import Contradiction, Heuristic, Thought
from cognition.review.feedback import review_all
from cognition.review.undo import undo
from cognition.rules.derived import refresh_evidence
from tests.minds import OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


def disputed_rules(number):
    rules = [rule(f"take step {n}") for n in range(number)]
    for one in rules:
        contradiction(one, rule("do nothing"))
    return rules


def queries_of(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return len(queries)


def rejecting(rules):
    return review_all(actor=OWNER, heuristic_ids=[r.pk for r in rules], decision="reject")


def test_reviewing_many_takes_the_queries_of_two():
    few, many = disputed_rules(2), disputed_rules(8)

    assert queries_of(lambda: rejecting(many)) == queries_of(lambda: rejecting(few))
    assert Heuristic.objects.filter(review="rejected", lineage__active=False).count() == 10
    assert not Contradiction.objects.filter(open=True).exists()


def test_taking_back_many_takes_the_queries_of_two():
    few, many = rejecting(disputed_rules(2)), rejecting(disputed_rules(8))

    counts = [queries_of(lambda act=act: undo(actor=OWNER, act_id=act)) for act in (few, many)]

    assert counts[0] == counts[1]
    assert Heuristic.objects.filter(review="pending", lineage__active=True).count() == 20
    assert Contradiction.objects.filter(open=True).count() == 10


def test_losing_many_quotes_takes_the_queries_of_two():
    def lose(rules):
        thoughts = Thought.objects.filter(evidence__heuristic__in=rules)
        ids = list(thoughts.values_list("pk", flat=True))
        thoughts.update(gone=True)
        return queries_of(lambda: refresh_evidence(actor=OWNER, thought_ids=ids))

    assert lose(disputed_rules(8)) == lose(disputed_rules(2))
    assert Heuristic.objects.filter(evidence_gone=True).count() == 10
