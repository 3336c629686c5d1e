from datetime import UTC, datetime

import pytest

from taxonomy.services.links import add_link
from taxonomy.services.sharing import share_node
from taxonomy.services.targets import Target
from taxonomy.services.vocabulary import add_term
from tests.minds import AGENT, OWNER, rule
from tests.taxonomy.making import entity, listed, queries_of, term

pytestmark = pytest.mark.django_db


def day(text):
    return datetime.fromisoformat(text).replace(hour=12, tzinfo=UTC)


def test_problems_about_type_safety_in_cybersecurity_solved_by_a_decision(api):
    decision = entity("Strict null checks", kind="decision", concept="type safety")
    secure = {"concept": "type safety", "IN_DOMAIN": ["Cybersecurity"]}
    entity("Wanted", SOLVED_BY=[decision], **secure)
    entity("Open", **secure)
    entity("Solved by a concept", SOLVED_BY=[term("fuzzing")], **secure)
    entity("Other field", concept="type safety", SOLVED_BY=[decision], IN_DOMAIN=["Data"])
    entity("Other concept", SOLVED_BY=[decision], IN_DOMAIN=["Cybersecurity"])
    query = "kind=Problem&INSTANCE_OF=type-safety&domain=ciberseguridad&solved_by_kind=Decision"
    assert listed(api.get(f"/entities?{query}")) == ["Wanted"]


def test_a_repeated_filter_demands_both_and_an_unknown_name_matches_nothing(api):
    entity("One"), entity("Both", INSTANCE_OF=["bottleneck", "delay"])
    assert listed(api.get("/entities?concept=bottleneck&concept=delay")) == ["Both"]
    assert listed(api.get("/entities?concept=unheard-of")) == []


def test_dates_match_when_it_was_noted_or_a_period_of_its_context(api):
    entity("March", noted_at=day("2024-03-31"))
    entity("May", noted_at=day("2024-05-02"))
    period = Target(name="Alpha", since=day("2023-01-01"), until=day("2024-03-05"))
    entity("Long-running", project=period, noted_at=day("2022-01-01"))
    assert listed(api.get("/entities?since=2024-03-01&until=2024-03-31")) == [
        "March",
        "Long-running",
    ]


@pytest.mark.parametrize(
    "query", ["since=soon", "missing=LIKES", "kind=unicorn", "until=2020-01-01&since=2021-01-01"]
)
def test_a_senseless_filter_is_named(api, query):
    response = api.get(f"/entities?{query}")
    assert (response.status_code, list(response.json())) == (400, [query.split("=")[0]])


def test_counts_follow_the_filters(api):
    entity("One", IN_DOMAIN=["Work"]), entity("Two", project="Beta", IN_DOMAIN=["Work"])
    entity("Three", kind="decision", project="Beta")
    counts = api.get("/facets?project=beta").json()
    assert (counts["count"], counts["kinds"]) == (2, {"decision": 1, "problem": 1})
    assert [(v["name"], v["count"]) for v in counts["facets"]["IN_DOMAIN"]] == [("Work", 1)]


def test_rules_are_filtered_by_facet_with_or_without_suggestions(api):
    lineage = rule().lineage
    rule("bring tea", "it rains")
    add_link(actor=OWNER, node=lineage, relation="IN_DOMAIN", target="Work", confirmed=False)
    assert api.get("/heuristics?domain=work").json()["count"] == 1
    assert api.get("/heuristics?domain=work&suggested=false").json()["count"] == 0


@pytest.mark.parametrize(
    "url",
    [
        "/entities?concept=bottleneck&domain=work",
        "/facets?concept=bottleneck",
        "/concepts",
        "/discoveries",
        "/lab/facets/?concept=bottleneck",
        "/lab/facets/vocabulary/",
        "/lab/facets/{concept}/",
        "/lab/facets/{concept}/graph/",
        "/lab/facets/{problem}/",
        "/lab/facets/new/",
        "/lab/discoveries/",
        "/admin/taxonomy/concept/",
        "/admin/taxonomy/entity/",
    ],
)
def test_more_rows_take_no_more_queries(lab, api, url):
    def add(number):
        facets = {"INSTANCE_OF": ["bottleneck", f"idea {number}"], "IN_DOMAIN": ["Work"]}
        fix = entity(f"Fix {number}", kind="decision", project=f"P{number}", **facets)
        entity(f"Solved {number}", project=f"P{number}", SOLVED_BY=[fix], **facets)
        return entity(f"Open {number}", project=f"P{number}", **facets)

    add(0)
    url = url.format(problem=add(1).pk, concept=term("bottleneck").pk)
    client = lab if url.startswith(("/lab", "/admin")) else api
    few = queries_of(client, url)
    for number in range(2, 6):
        add(number)
    assert queries_of(client, url) == few


def test_an_agent_sees_nothing_unconfirmed_in_any_field(agent):
    hidden = entity("Secret fix", kind="decision", project="Beta", confirmed=False)
    shown = entity("Queue", SOLVED_BY=[hidden])
    for node in (shown, entity("Other queue", project="Gamma")):
        share_node(actor=OWNER, node=node, shared=True)
    add_link(actor=OWNER, node=shown, relation="SERVES", target="secret aim", confirmed=False)
    add_link(actor=OWNER, node=shown, relation="IN_DOMAIN", target="Work", confirmed=False)
    rule("keep it secret")
    urls = ["/entities", f"/entities/{shown.pk}", "/concepts", "/facets", "/discoveries"]
    answers = [agent.get(url) for url in (*urls, "/concepts/similar?name=secret+aims")]
    answers.append(agent.post("/classify", {"text": "A queue, for a secret aim."}))
    assert {answer.status_code for answer in answers} == {200}
    assert not [answer.text for answer in answers if "secret" in answer.text.lower()]
    assert listed(agent.get("/entities?domain=work")) == []
    assert agent.get(f"/entities/{hidden.pk}").status_code == 404
    assert agent.get(f"/concepts/{term('bottleneck').pk}").json()["usage"] == 2


def test_an_agent_cannot_tell_whether_an_unshared_name_exists(agent):
    def propose(name):
        answer = agent.post("/projects", {"name": name})
        return answer.json(), answer.status_code, "Mind-Act" in answer

    def probe(name):
        start, *_ = propose(f"Before {name}")
        proposal, *rest = propose(name)
        agent.post("/thought", {"content": "Hi.", "project": name})
        made = {"kind": "problem", "name": "Late", "facets": {"BELONGS_TO": [name]}}
        problem = agent.post("/entities", made, format="json").json()
        steps = [row["id"] - start["id"] for row in (proposal, problem, propose(f"End {name}")[0])]
        return steps, rest, proposal["created_at"] > start["created_at"], problem["facets"]

    add_term(actor=OWNER, kind="project", name="Fertility clinic")
    assert probe("Fertility clinic") == probe("Rocket launch")


def test_what_an_agent_adds_is_a_proposal(agent, api):
    term("hidden idea", description="From a note.", confirmed=False)
    assert "From a note" not in agent.post("/concepts", {"name": "hidden ideas"}).text
    made = entity("Theirs", actor=AGENT)
    assert not made.confirmed
    assert listed(agent.get("/entities")) == listed(agent.get("/concepts")) == []
    assert agent.post(f"/entities/{made.pk}/confirm").status_code == 403
    assert api.post(f"/entities/{made.pk}/share", {}).status_code == 400
    api.post(f"/entities/{made.pk}/confirm")
    assert listed(agent.get("/entities")) == []
    assert agent.post(f"/entities/{made.pk}/share", {}).status_code == 403
    assert api.post(f"/entities/{made.pk}/share", {}).json()["shared"]
    assert listed(agent.get("/entities")) == ["Theirs"]
