"""What every endpoint owes its callers."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.test import APIClient

from cognition.models import Heuristic, Thought
from cognition.review.outcomes import record_outcome
from mindsite.access.tokens import issue_token
from tests.minds import OWNER, contradiction, rule

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/thought", {}, "content"),
        ("/thought", {"content": " \n "}, "content"),
        ("/thought", {"content": "a\x00b"}, "content"),
        ("/thought", {"content": "x" * 20_001}, "content"),
        ("/thought", {"content": "x", "timestamp": "last week"}, "timestamp"),
        ("/thought", {"content": "x", "timestamp": "0001-01-01T00:00:00Z"}, "timestamp"),
        ("/thought", {"content": "x", "tags": "one"}, "tags"),
        ("/thought", {"content": "x", "tags": ["t" * 101]}, "tags"),
        ("/thought", {"content": "x", "project": "p" * 1000}, "project"),
        ("/infer", {"mode": "dreaming"}, "mode"),
        ("/infer", {"mode": "all"}, "mode"),
        ("/mode/set", {"mode": "dreaming"}, "mode"),
        ("/heuristics", {"condition": "x"}, "action"),
        ("/heuristics", {"action": "x", "type": "law"}, "type"),
        ("/feedback", {"heuristic_id": 10**30, "verdict": "approve"}, "heuristic_id"),
        ("/feedback", {"heuristic_id": 1, "verdict": "love"}, "verdict"),
        ("/compare", {"a": {"action": "x"}}, "b"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(api, path, body, field):
    refused = api.post(path, body)

    assert refused.status_code == 400
    assert field in str(refused.json())
    assert not Thought.objects.exists()
    assert not Heuristic.objects.exists()


@pytest.mark.parametrize(
    "query", [{"mode": "dreaming"}, {"review": "maybe"}, {"as_of": "then"}, {"page_size": "0"}]
)
def test_a_bad_filter_names_itself(api, query):
    refused = api.get("/heuristics", query)

    assert (refused.status_code, refused.json().keys()) == (400, query.keys())


def test_feedback_on_no_rule_is_not_found(api):
    missing = api.post("/feedback", {"heuristic_id": 7, "verdict": "approve"})

    assert (missing.status_code, list(missing.json())) == (404, ["heuristic_id"])


def test_lists_come_in_pages(api):
    for action in "abc":
        rule(action)

    first = api.get("/heuristics", {"page_size": 2}).json()
    second = api.get(first["next"]).json()

    assert (first["count"], first["previous"], second["next"]) == (3, None, None)
    assert [r["action"] for r in first["results"] + second["results"]] == ["c", "b", "a"]


@pytest.mark.parametrize(
    "path",
    [
        "/heuristics",
        "/heuristics?as_of=2999-01-01",
        "/contradictions",
        "/outcomes",
        "/drift?since=2000-01-01",
        "/health/cognition",
        *(f"/admin/cognition/{model}/" for model in ("heuristic", "thought", "contradiction")),
        *(f"/admin/cognition/{model}/" for model in ("evidence", "outcome")),
        "/admin/mindbase/event/",
    ],
)
def test_a_list_takes_the_same_queries_however_long(lab, path):
    def queries_after_adding(count):
        for n in range(count):
            pair = contradiction(rule(f"a{n}", noted={"project": f"p{n}"}), rule(f"b{n}"))
            record_outcome(actor=OWNER, heuristic_id=pair.a_id, followed=True)
        with CaptureQueriesContext(connection) as queries:
            assert lab.get(path).status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(4)


def test_an_agent_sees_only_the_wording_of_approved_rules(owner):
    agent = APIClient(headers={"Authorization": f"Bearer {issue_token(user=owner, scope='agent')}"})
    approved = rule(approved=True, topic="a private heading")
    rule("an unreviewed proposal")

    [seen] = agent.get("/heuristics", {"mode": "all"}).json()["results"]

    assert seen["id"] == approved.pk
    assert not {"evidence", "topic"} & seen.keys()
    assert agent.get("/heuristics", {"review": "pending"}).json()["count"] == 0
    assert agent.get("/heuristics", {"q": "private heading"}).json()["count"] == 0
    assert agent.get("/heuristics", {"as_of": timezone.now().isoformat()}).status_code == 403
    for path in ("/contradictions", f"/heuristics/{approved.pk}/explain", "/health/cognition"):
        assert agent.get(path).status_code == 403
    for path in ("/feedback", "/heuristics", "/infer", "/mode/set", "/undo"):
        assert agent.post(path, {}).status_code == 403
    assert agent.post("/thought", {"content": "an idea"}).json()["voice"] == "agent"
