"""The copy of the rule vectors may save time, and must never change an answer."""

from itertools import count

import numpy as np
import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from cognition.models import Heuristic, RuleVector
from cognition.search import neighbours, shortlist
from cognition.search.neighbours import nearest, nearest_rule_vectors
from cognition.search.shortlist import PACKED, RuleMatrix, unpack
from semantics import DIMENSIONS
from semantics.encoder import get_encoder
from tests.minds import rule

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def matrix(monkeypatch):
    """A new copy, in use from the first search, and read in several batches."""
    fresh = RuleMatrix()
    monkeypatch.setattr(neighbours, "_matrix", fresh)
    monkeypatch.setattr(neighbours, "_searches", count(neighbours.SEARCHES_BEFORE_COPYING))
    monkeypatch.setattr(shortlist, "BATCH", 50)
    return fresh


def units(number, seed):
    vectors = np.random.default_rng(seed).standard_normal((number, DIMENSIONS), dtype=np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def store(vectors, encoder=None):
    """A rule for each two of the vectors: its whole, then its action."""
    shared = {"lineage": rule().lineage, "active": False, "retired_as": "superseded"}
    rules = Heuristic.objects.bulk_create(
        Heuristic(version=n, confidence=0.5, utility=0.5, **shared)
        for n in range(len(vectors))[::2]
    )
    encoder = encoder or get_encoder().identity
    return RuleVector.objects.bulk_create(
        RuleVector(heuristic=rules[n // 2], part=n % 2 * 2, vector=vector, encoder=encoder)
        for n, vector in enumerate(vectors)
    )


def scanned(vectors, to, most):
    found = nearest(vectors.filter(part=RuleVector.Part.WHOLE), to)
    return list(found.values_list("heuristic_id", "similarity")[:most])


@settings(max_examples=12)
@given(st.lists(st.tuples(st.sampled_from("+-x"), st.integers(0, 99)), min_size=2, max_size=5))
def test_the_answer_is_the_scans_whatever_was_added_deleted_or_rolled_back(steps):
    def check(seed):
        [to] = units(1, seed)
        for vectors in (RuleVector.objects.all(), RuleVector.objects.filter(heuristic__version=4)):
            assert nearest_rule_vectors(vectors, to, 4) == scanned(vectors, to, 4)

    with transaction.atomic():
        for step, seed in steps:
            with transaction.atomic():
                if step == "-":
                    near = nearest(RuleVector.objects.all(), units(1, seed)[0])
                    RuleVector.objects.filter(pk__in=near.values("pk")[:seed]).delete()
                else:
                    store(units(140, seed))
                check(seed)
                transaction.set_rollback(step == "x")
            check(seed)
        transaction.set_rollback(True)


def test_a_search_reads_only_its_shortlist(django_assert_num_queries):
    vectors = units(120, 0)
    wanted = store(vectors)[70]
    nearest_rule_vectors(RuleVector.objects.all(), vectors[0], 1)

    with django_assert_num_queries(2) as queries:
        [(found, similarity)] = nearest_rule_vectors(RuleVector.objects.all(), vectors[70], 1)

    assert (found, similarity) == (wanted.heuristic_id, pytest.approx(1, abs=1e-3))
    assert "unnest" in queries[1]["sql"]


def test_of_many_equal_vectors_the_oldest_come_first():
    [same] = units(1, 0)
    oldest = store([same] * 300)[:6:2]

    found = nearest_rule_vectors(RuleVector.objects.all(), same, 3)

    assert [pk for pk, _ in found] == [vector.heuristic_id for vector in oldest]


def test_another_encoders_vectors_take_no_place_on_the_shortlist(matrix):
    vectors = units(6, 0)
    store(vectors[:3], encoder="an earlier encoder")
    ours = store(vectors[3:])

    assert matrix.shortlist(vectors[0], 1) == [ours[0].pk]


def test_packed_vectors_are_the_stored_ones():
    vectors = units(3, 0)
    store(vectors)

    packed = RuleVector.objects.order_by("pk").values_list(PACKED, flat=True)

    assert np.array_equal(unpack(packed), vectors.astype(np.float16))
