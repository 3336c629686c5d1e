"""Decisions in consult, check, AGENTS.md and MCP, with scripted models."""

import json

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cognition.consult.check import check_draft
from cognition.consult.not_relevant import mark_not_relevant
from cognition.domain.stance import Opinion
from cognition.models import EntitySearchVector, NotRelevant, Record, Source, Thought
from cognition.notes.forget import forget
from cognition.recall import stances
from cognition.reports.exports import agents
from mindbase.refusals import Refusal
from taxonomy.models import Link, Node
from taxonomy.services.deletion import delete_node
from taxonomy.services.entities import confirm_node, edit_entity, record_entity
from taxonomy.services.sharing import share_node
from tests.consult.minds import HAGGLING, ask, place
from tests.consult.test_agents import calls
from tests.minds import AGENT, OWNER
from tests.notes.conftest import vault  # noqa: F401

VOUCHER = "Each discount request gets a voucher."


def record(title="Discount policy", status="accepted", chosen="Free delivery", project="Shop"):
    return (
        f"---\nstatus: {status}\nproject: {project}\n---\n# {title}\n"
        "## Context\nZoltan keeps asking for a discount.\n"
        f"## Considered Options\n- {chosen}\n- A voucher\n"
        f'## Decision Outcome\nChosen option: "{chosen}", because a discount never ends.\n'
    )


@pytest.fixture
def shop(vault, scripted, monkeypatch):  # noqa: F811
    def hold_against(pairs):
        repeats = [rule.action.lower() in text.lower() for text, rule in pairs]
        return [Opinion(0.99 if one else 0.001, 0.001, 0.5) for one in repeats]

    monkeypatch.setattr(stances, "hold_against", hold_against)
    scripted.near("discount", "gets a voucher", 0.85)
    scripted.near("discount", "gets free delivery", 0.85)
    vault.write("0001-discounts.md", record())
    vault.ingest()
    return vault


def given(situation=HAGGLING, **options):
    return [one.decision.node.name for one in ask(situation, **options).decisions]


def flagged(draft, **options):
    passages = check_draft(actor=OWNER, draft=draft, **options).passages
    return [one.option for passage in passages for one in passage.against_decisions]


def share(name="Shop", shared=True):
    share_node(actor=OWNER, node=Node.objects.get(name=name), shared=shared)


def turn_down(name, situation=HAGGLING):
    decision = Node.objects.get(kind="decision", name=name)
    return mark_not_relevant(actor=OWNER, situation=situation, decision_id=decision.pk)


def agents_md(project=""):
    return "".join(agents.lines(project, "", ""))


def supersede(shop):
    shop.write("0001-discounts.md", record(status="superseded by ADR-0002"))
    shop.write("0002-gifts.md", record("Gifts", chosen="A gift").replace("discount", "favour"))
    shop.ingest()


def test_an_accepted_record_applies_at_once_with_its_reason_and_rejected_options(shop, api):
    [found] = api.post("/consult", {"situation": HAGGLING}, format="json").json()["decisions"]
    parts = [found["decision"][part] for part in ("chosen", "reason", "rejected")]
    assert parts == ["Free delivery", "a discount never ends.", ["A voucher"]]
    assert given("The tax is due.") == []


def test_it_holds_in_its_own_project_alone_and_follows_its_note_to_another(shop):
    place("project", "Farm")
    assert (given(project="Shop"), given(project="Farm")) == (["Discount policy"], [])
    assert (flagged(VOUCHER, project="Shop"), flagged(VOUCHER, project="Farm")) == (
        ["A voucher"],
        [],
    )
    shop.write("0001-discounts.md", record(project="Farm"))
    shop.ingest()
    assert (given(project="Shop"), given(project="Farm")) == ([], ["Discount policy"])


def test_a_draft_may_follow_it_or_weigh_the_rejected_option(shop):
    assert flagged("Each discount request gets free delivery.") == []
    assert flagged(f"# Plan\n## Considered options\n{VOUCHER}") == []
    assert flagged(f"# Pricing options\n## Decision\n{VOUCHER}") == ["A voucher"]


@pytest.mark.parametrize("others", [1, 6])
def test_the_flag_names_the_option_that_the_draft_chooses(shop, others):
    listed = "".join(f"- Plan {number}\n" for number in range(others))
    shop.write("0001-discounts.md", record().replace("- A voucher", f"{listed}- A voucher"))
    shop.ingest()
    assert flagged(VOUCHER) == ["A voucher"]


def test_a_draft_that_names_both_options_takes_a_surer_reading(shop, monkeypatch):
    def hold_against(pairs):
        return [Opinion(0.6 if "voucher" in rule.action else 0.3, 0.1, 0.5) for _, rule in pairs]

    monkeypatch.setattr(stances, "hold_against", hold_against)
    assert flagged(VOUCHER) and not flagged(f"{VOUCHER[:-1]} no more, but free delivery.")


@pytest.mark.parametrize("apt", ["Discount policy", "Discount limits"])
def test_the_judge_chooses_between_two_that_lie_as_near(shop, monkeypatch, apt):
    def apply(pairs):
        return [0.99 if rule.action == apt else 0.01 for _, rule in pairs]

    shop.write("0002-limits.md", record("Discount limits"))
    shop.ingest()
    monkeypatch.setattr(stances, "apply", apply)
    assert given() == [apt]


def test_a_superseded_one_points_to_its_successor_and_held_until_then(shop):
    before = timezone.now()
    supersede(shop)
    [old] = ask(HAGGLING).superseded
    assert (old.decision.node.name, old.successor.node.name) == ("Discount policy", "Gifts")
    assert (given(), flagged(VOUCHER)) == (["Gifts"], [])
    assert given(as_of=before) == ["Discount policy"]


def test_records_that_supersede_each_other_leave_none_in_force(shop):
    shop.write("0001-discounts.md", record(status="superseded by ADR-0002"))
    shop.write("0002-more.md", record("Discounts again", status="superseded by ADR-0001"))
    shop.ingest()
    answer = ask(HAGGLING)
    assert not answer.decisions and [old.successor for old in answer.superseded] == [None, None]


@pytest.mark.parametrize("end", ["deprecated", "rejected", "file", "entity"])
def test_one_that_has_ended_no_longer_applies(shop, end):
    share()
    if end == "entity":
        delete_node(actor=OWNER, node=Node.objects.get(kind="decision"))
    elif end == "file":
        (shop / "0001-discounts.md").rename(shop / "0001-discounts.bak")
        shop.write("other.md", "Something else.")
    else:
        shop.write("0001-discounts.md", record(status=end))
    shop.ingest()
    assert (given(), flagged(VOUCHER)) == ([], []) and "Discount" not in agents_md()


def test_a_reworded_one_is_found_by_its_new_words(shop):
    assert given()
    for node in Node.objects.filter(kind__in=("decision", "problem")):
        edit_entity(actor=OWNER, entity=node, name="Tax", description="Pay the tax early.")
    assert (given(), given("The tax is due.")) == ([], ["Tax"])


def test_agents_get_it_once_it_is_shared_and_never_what_is_not(shop, agent):
    def seen():
        answers = [
            agent.post("/consult", {"situation": HAGGLING}, format="json").json(),
            agent.post("/check", {"draft": VOUCHER}, format="json").json(),
            agent.get("/entities").json(),
        ]
        return [*map(json.dumps, answers), agents_md()]

    nothing = seen()
    assert not any("Discount policy" in answer for answer in nothing)
    share()
    shared = seen()
    assert all("A voucher" in answer and "Zoltan" not in answer for answer in shared)
    shop.write("0003-later.md", record("Secret discount"))
    shop.ingest()
    assert seen() == shared
    supersede(shop)
    assert "Superseded, so do not follow: Discount policy" in agents_md("Shop")
    assert not any("Gifts" in answer for answer in seen())
    share()
    assert "Superseded by “Gifts”" in agents_md("Shop")
    share(shared=False)
    assert seen() == nothing


@pytest.mark.parametrize("file", ["may.md", "01 may.md", "MAY 12.md"])
def test_a_diarys_solution_waits_for_the_owner_even_if_it_weighs_options(shop, file):
    delete_node(actor=OWNER, node=Node.objects.get(kind="decision"))
    weighed = "## Options\n- No discount\n- A voucher\n## Solution\nNo discount."
    shop.write(file, f"---\nproject: Shop\n---\n# May\n## Problem\nA discount.\n{weighed}")
    shop.ingest()
    share()
    assert given() == [] and "No discount" not in agents_md()
    with pytest.raises(Refusal):
        share_node(actor=OWNER, node=Node.objects.get(kind="decision", active=True), shared=True)


@pytest.mark.parametrize("how", ["source", "option", "everywhere", "private"])
def test_forgetting_reaches_the_options_the_vectors_and_the_record(shop, how):
    share()
    assert given()
    turn_down("Discount policy", "The tax is due.")
    if how == "source":
        forget(actor=OWNER, source_ids=[Source.objects.get().pk])
    elif how == "option":
        forget(actor=OWNER, thought_ids=[Thought.objects.get(content="A voucher").pk])
    elif how == "everywhere":
        forget(actor=OWNER, containing=["voucher"], everywhere=True)
    shop.write(
        "0001-discounts.md",
        record(status="accepted\nprivate: true" if how == "private" else "done"),
    )
    shop.ingest()
    assert not Node.objects.filter(description__contains="voucher").exists()
    assert not EntitySearchVector.objects.filter(row__kind="decision").exists()
    assert not NotRelevant.objects.exists()
    assert not Record.objects.exists() and given() == [] and "Discount" not in agents_md()


def test_the_lab_and_the_commands_show_it(shop, admin_client, capsys, tmp_path):
    share()
    page = admin_client.post("/lab/consult/", {"situation": HAGGLING}).text
    assert "Already decided" in page and "a discount never ends" in page and "Holds in Shop" in page
    assert "Chooses a rejected" in admin_client.post("/lab/check/", {"draft": VOUCHER}).text
    (tmp_path / "plan.md").write_text(VOUCHER)
    call_command("consult", HAGGLING)
    call_command("checkdraft", str(tmp_path / "plan.md"))
    printed = capsys.readouterr().out
    assert "rejected: A voucher" in printed and "chooses “A voucher”" in printed
    supersede(shop)
    old = Node.objects.get(name="Discount policy")
    assert "Gifts" in admin_client.get(old.get_absolute_url()).text


def test_one_that_is_not_relevant_stays_out_of_the_owners_like_situations_alone(shop, scripted):
    share()
    turn_down("Discount policy")
    answer = ask("Me piden un descuento.")
    assert not answer.decisions and len(answer.not_relevant) == 1
    scripted.near(HAGGLING, "Haggling at the market", 0.84)
    assert given("Haggling at the market") == ["Discount policy"]
    assert ask(HAGGLING, AGENT).decisions and flagged(VOUCHER)


@pytest.mark.parametrize("name", ["Discount policy", "Gifts"])
def test_one_that_is_not_relevant_does_not_return_through_a_succession(shop, name):
    supersede(shop)
    turn_down(name)
    answer = ask(HAGGLING)
    assert (answer.decisions, answer.superseded) == ([], [])


def test_every_interface_turns_one_down_and_gives_it_again(shop, admin_client, api, capsys):
    pk, asked = Node.objects.get(kind="decision").pk, {"situation": HAGGLING}
    assert f'name="decision" value="{pk}"' in admin_client.post("/lab/consult/", asked).text
    page = admin_client.post("/lab/consult/", {**asked, "decision": pk}).text
    assert "Already decided" not in page and "Discount policy" in page
    pressed = {**asked, "unmark": NotRelevant.objects.get().pk}
    assert "Already decided" in admin_client.post("/lab/consult/", pressed).text
    marked = api.post("/not-relevant", {**asked, "decision_id": pk}, format="json")
    assert marked.json()["decision_id"] == pk and not given()
    api.post("/undo", {"act": marked["Mind-Act"]}, format="json")
    assert given()
    call_command("notrelevant", HAGGLING, "--decision", str(pk))
    assert f"decision {pk} Discount policy, for" in capsys.readouterr().out and not given()
    call_command("notrelevant", "--undo", str(NotRelevant.objects.get().pk))
    assert given()


def test_more_decisions_cost_no_more_queries(shop):
    def queries():
        given(), agents_md()
        with CaptureQueriesContext(connection) as made:
            given(), agents_md()
        return len(made)

    share()
    few = queries()
    for number in range(2, 9):
        shop.write(f"000{number}.md", record(f"Discount {number}", chosen=f"Offer {number}"))
    shop.ingest()
    share()
    assert queries() == few


REPORTED = {
    "name": "Discount policy",
    "decision": "We offer free delivery, because a discount never ends.",
    "rejected": ["A voucher"],
    "problem": "Clients want a discount",
    "concept": "price erosion",
    "project": "Shop",
    "made_of": ["Stripe"],
}


def test_what_an_agent_records_holds_once_the_owner_confirms_it(transactional_db, scripted):
    problem = {"name": "The oven broke", "concept": "single point of failure", "project": "Shop"}
    answers = calls(("record_decision", REPORTED), ("record_problem", problem))
    assert [answer["status"] for answer in answers] == ["pending", "pending"]
    made = Node.objects.filter(starter="", active=True)
    assert made.count() == 7 and not made.filter(confirmed=True).exists()
    assert not Link.objects.filter(status="confirmed").exists() and given() == []
    confirm_node(actor=OWNER, node=Node.objects.get(kind="decision"))
    [found] = ask(HAGGLING, project="Shop").decisions
    assert found.decision.choice.rejected == ("A voucher",)
    assert found.decision.problem.name == "Clients want a discount"
    assert calls(("consult", {"situation": HAGGLING}))[0]["decisions"] == []


@pytest.mark.parametrize("field", ["concept", "problem"])
def test_a_bad_report_names_its_field_and_leaves_nothing(transactional_db, field):
    [error] = calls(("record_decision", {**REPORTED, field: "?"}))
    assert f"{field}: " in error and not Node.objects.filter(starter="", active=True).exists()


def test_an_agent_finds_only_shared_solutions_of_other_projects(transactional_db, scripted):
    def solve(project, name, description):
        facets = {"BELONGS_TO": [project], "INSTANCE_OF": ["price erosion"]}
        record_entity(
            actor=OWNER, kind="decision", name=name, description=description, facets=facets
        )

    def found():
        asked = {"problem": HAGGLING, "project": "Farm", "concept": "price erosion"}
        return calls(("solved_elsewhere", asked), ("classify", {"text": "price erosion"}))

    nothing = found()
    solve("Shop", "Free delivery", "No discount.")
    solve("Studio", "A rate card", "One price for all.")
    solve("Farm", "Our own", "No discount.")
    solve("Home", "Unshared", "No discount.")
    assert found() == nothing
    for project in ("Shop", "Studio", "Farm"):
        share(project)
    elsewhere, facets = found()
    names = [[one["name"] for one in elsewhere[part]] for part in ("alike", "same_concept")]
    assert names == [["Free delivery"], ["A rate card"]]
    assert facets["INSTANCE_OF"][0]["name"] == "price erosion"
