"""What an agent sees and may do, through MCP and through a token of its scope."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection
from mcp import Client, StdioServerParameters

from cognition.consult import asking as consulting
from cognition.inference.pipeline import infer
from cognition.mcp.server import build_server
from cognition.models import Evidence, Heuristic, Outcome, Thought
from cognition.track_record.tracking import track
from taxonomy.models import Node
from taxonomy.services.entities import record_entity
from taxonomy.services.links import add_link
from taxonomy.services.sharing import share_node
from tests.consult.minds import (
    ANGER,
    FURIOUS,
    GIVE,
    HAGGLING,
    HOTFIX,
    NO_FRIDAYS,
    OUTAGE_FRIDAY,
    REFUSE,
    place,
    rule,
    settled,
)
from tests.minds import OWNER, contradiction, thought

CANARY = "zqcanary"
SITUATIONS = [HAGGLING, OUTAGE_FRIDAY, FURIOUS, f"{HAGGLING} {CANARY}", CANARY]
PLAN = "We will deploy the redesign on Friday.\n\nWe will refuse the client's discount."


def session(server, *calls):
    """The SDK's client makes each (tool, arguments) call; an error gives its text."""

    async def talk():
        async with Client(server) as client:
            results = [await client.call_tool(*call) for call in calls]
        return [r.content[0].text if r.is_error else r.structured_content for r in results]

    # A browser test may have left an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, talk()).result()


def open_server():
    return build_server(version="1", open_mind=lambda: None)


def calls(*made):
    return session(open_server(), *made)


def approve_some():
    return rule(*GIVE), rule(*NO_FRIDAYS), rule(*ANGER, type="bias")


def plant_secrets(give, fridays, anger):
    """Everything that an agent may not see, around the rules that it may."""
    Evidence.objects.update(quote=f"{HAGGLING} {CANARY}")
    thought(f"I was furious about {CANARY} and replied straight away.")
    track(actor=OWNER)
    secret = {"approved": False, "topic": CANARY}
    contradiction(give, rule(REFUSE[0], f"refuse {CANARY}", **secret))
    settled(fridays, rule(HOTFIX[0], f"deploy {CANARY}", **secret), "exception", narrower="b")
    contradiction(give, rule(REFUSE[0], f"haggle {CANARY}", shared=False))
    rule(ANGER[0], f"shout {CANARY}", held=True, **secret)
    rule(ANGER[0], f"sulk {CANARY}", origin="fallback", **secret)
    proposed = place("domain", f"{CANARY} domain", confirmed=False)
    link = {"relation": "IN_DOMAIN", "target": proposed, "confirmed": False}
    add_link(actor=OWNER, node=anger.lineage, **link)
    place("project", f"{CANARY} project")
    record_entity(actor=OWNER, kind="decision", name=CANARY, facets={}, confirmed=False)


def everything_by_mcp():
    return calls(
        *(
            ("consult", {"situation": s, "mode": m})
            for s in SITUATIONS
            for m in ("all", "analysis")
        ),
        ("consult", {"situation": HAGGLING, "project": f"{CANARY} project"}),
        ("check", {"draft": PLAN}),
        ("search", {"mode": "all"}),
        ("search", {"text": CANARY}),
        ("search", {"domain": f"{CANARY} domain"}),
    )


def everything_by_token(agent):
    asked = [{"situation": s, "mode": m} for s in SITUATIONS for m in ("all", "analysis")]
    asked.append({"situation": HAGGLING, "domain": f"{CANARY} domain"})
    answers = [agent.post("/consult", body, format="json") for body in asked]
    return [answer.json() for answer in (*answers, agent.post("/check", {"draft": PLAN}, "json"))]


def test_what_an_agent_may_not_see_changes_no_field_of_any_answer(transactional_db, agent, api):
    approved = approve_some()
    before = everything_by_mcp(), everything_by_token(agent)
    plant_secrets(*approved)
    assert (everything_by_mcp(), everything_by_token(agent)) == before
    assert before[0][0]["applicable"] and before[0][5]["hidden"] and before[1][-1]["clashes"]
    owners = api.post("/consult", {"situation": HAGGLING}, format="json").json()
    assert all(CANARY in json.dumps(owners[part]) for part in ("applicable", "conflicts"))


def test_no_part_of_an_answer_holds_a_quote_a_topic_or_an_unconfirmed_name(agent, api):
    noted = {"topic": CANARY}
    give, refuse = rule(*GIVE, **noted), rule(*REFUSE, **noted)
    contradiction(give, refuse)
    fridays, hotfix = rule(*NO_FRIDAYS, **noted), rule(*HOTFIX, **noted)
    settled(fridays, hotfix, "exception", narrower="b")
    anger = rule(*ANGER, type="bias", **noted)
    places = {"a_scope": place("project", CANARY), "b_scope": place("project", "Studio")}
    settled(give, anger, "scoped", **places)
    Node.objects.filter(name=CANARY).update(confirmed=False)
    Evidence.objects.update(quote=CANARY)

    answers = [answer for answer in everything_by_token(agent) if "mode" in answer]
    assert CANARY not in json.dumps(answers) and "evidence" not in json.dumps(answers)
    for part in ("applicable", "overridden", "hidden", "conflicts", "clashes"):
        assert any(answer.get(part) for answer in answers), part


def test_an_agent_gets_neither_the_past_nor_the_track_record(agent):
    pk = rule(*ANGER).pk
    refused = [
        agent.post("/consult", {"situation": FURIOUS, "as_of": "2020-01-01"}, format="json"),
        agent.get(f"/heuristics/{pk}/track-record"),
        agent.get("/second-look"),
        agent.post("/track", {}, format="json"),
        agent.post(f"/heuristics/{pk}/reaffirm"),
    ]
    assert {response.status_code for response in refused} == {403}


def test_what_an_agent_adds_waits_for_the_owner(transactional_db):
    approved, pending = rule(*ANGER), rule(*GIVE, approved=False)
    report = {"followed": True, "result": "good"}
    added, reported, unseen, missing = calls(
        ("add_thought", {"content": "If it rains, I take the bus.", "tags": ["travel"]}),
        ("report_outcome", {"heuristic_id": approved.pk, **report}),
        ("report_outcome", {"heuristic_id": pending.pk, **report}),
        ("report_outcome", {"heuristic_id": 999_999, **report}),
    )
    assert added["status"] == reported["status"] == "pending"
    assert unseen.replace(str(pending.pk), "999999") == missing
    assert Thought.objects.get(voice="agent").tags == ["travel"]
    assert list(Outcome.objects.values_list("status", "reporter")) == [("pending", "agent:mcp")]
    infer(actor=OWNER)
    assert not Heuristic.objects.filter(action__contains="bus").exists()
    assert Heuristic.objects.get(pk=approved.pk).utility == approved.utility


def test_search_finds_rules_and_entities_by_facet(transactional_db):
    anger, _ = rule(*ANGER), rule(*GIVE)
    add_link(actor=OWNER, node=anger.lineage, relation="IN_DOMAIN", target=place("domain", "Moods"))
    facets = {"IN_DOMAIN": ["Moods"], "BELONGS_TO": [place("project", "Home")]}
    facets["INSTANCE_OF"] = [place("concept", "Cooling off")]
    made = record_entity(actor=OWNER, kind="decision", name="No email at night", facets=facets)
    share_node(actor=OWNER, node=made, shared=True)
    [found] = calls(("search", {"domain": "moods"}))
    assert ([one["id"] for one in found["rules"]], found["rule_count"]) == ([anger.pk], 1)
    assert [one["name"] for one in found["entities"]] == ["No email at night"]


def test_an_error_names_the_cause_and_a_crash_reveals_nothing(transactional_db, monkeypatch):
    long, unknown = calls(
        ("consult", {"situation": "x" * 3000}), ("check", {"draft": PLAN, "mode": "dreaming"})
    )
    assert "situation" in long and "2000" in long and "Unknown mode" in unknown

    def crash(**_):
        raise RuntimeError(CANARY)

    monkeypatch.setattr(consulting, "consult", crash)
    assert calls(("consult", {"situation": FURIOUS})) == ["Error executing tool consult"]


def test_an_agent_has_no_tool_that_decides():
    with ThreadPoolExecutor(1) as pool:
        tools = pool.submit(asyncio.run, open_server().list_tools()).result()
    writing = {tool.name for tool in tools if not tool.annotations.read_only_hint}
    assert writing == {"add_thought", "report_outcome", "record_problem", "record_decision"}
    reading = {"consult", "check", "search", "classify", "solved_elsewhere"}
    assert {tool.name for tool in tools} - writing == reading
    asking = {tool.name for tool in tools if "6. Domain" in tool.description}
    assert asking == {"classify", "record_problem", "record_decision"}


@pytest.mark.django_db(transaction=True)
def test_mind_mcp_serves_the_sdks_client_over_standard_streams():
    made, database = rule(*ANGER), connection.settings_dict
    address = os.environ["DATABASE_URL"]
    server = StdioServerParameters(
        command=sys.executable,
        args=[str(settings.BASE_DIR / "manage.py"), "mcp"],
        env={**os.environ, "DATABASE_URL": with_database(address, database["NAME"])},
    )
    answer, added = session(
        server, ("consult", {"situation": FURIOUS}), ("add_thought", {"content": "Añadido 🙂"})
    )
    assert [one["heuristic"]["id"] for one in answer["applicable"]] == [made.pk]
    assert added["status"] == "pending" and Thought.objects.filter(content="Añadido 🙂").exists()


def with_database(address, name):
    return urlsplit(address)._replace(path=f"/{name}").geturl()
