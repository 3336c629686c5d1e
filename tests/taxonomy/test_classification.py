"""With the real encoder, reader and judge."""

import tomllib
from pathlib import Path

import pytest

from cognition.inference.classification import classify_pending
from cognition.inference.pipeline import infer
from cognition.notes.ingest import ingest
from mindbase.models import Event
from taxonomy.models import Link, Node, NodeVector
from taxonomy.services.classify import classify_text
from taxonomy.services.deletion import delete_node
from taxonomy.services.links import dismiss_link
from taxonomy.services.wording import erase_nodes
from tests.minds import OWNER, rule
from tests.taxonomy.making import entity, names, term

pytestmark = pytest.mark.django_db

PROBLEMS = tomllib.loads(Path(__file__).with_name("problems.toml").read_text("utf-8"))


def suggested(text, relation="INSTANCE_OF"):
    return [scored.node.name for scored in classify_text(text=text)[relation]]


def concepts():
    return {node.name for node in Node.objects.visible().filter(kind="concept")}


@pytest.mark.judgement
def test_an_abstract_concept_is_recognised_in_any_walk_of_life():
    for name, entry in PROBLEMS.items():
        term(name, description=entry["description"])
    cases = [(entry["cases"][at % 2], name) for at, (name, entry) in enumerate(PROBLEMS.items())]
    assert sum(name in suggested(case)[:3] for case, name in cases) >= 0.85 * len(cases)


def test_classify_covers_the_facets_that_apply_and_stores_nothing(api):
    fix = entity("Strict null checks", kind="decision", concept="type safety violation")
    entity("Crash on null", concept="type safety violation", SOLVED_BY=[fix])
    term("PostgreSQL", "technology"), term("Go", "technology"), term("fraud prevention")
    events, nodes = Event.objects.count(), Node.objects.count()
    text = "In Alpha our code read a string from PostgreSQL as a number. "
    text += "We go over it in order to prevent fraud."
    answer = api.post("/classify", {"text": text}).json()
    assert {relation: [s["name"] for s in found[:1]] for relation, found in answer.items()} == {
        "INSTANCE_OF": ["type safety violation"],
        "COMPOSED_OF": ["PostgreSQL"],
        "PERFORMS": [],
        "SOLVED_BY": ["Strict null checks"],
        "SERVES": ["fraud prevention"],
        "BELONGS_TO": ["Alpha"],
        "IN_DOMAIN": [answer["IN_DOMAIN"][0]["name"]],
    }
    assert len(answer["COMPOSED_OF"]) == 1
    assert (Event.objects.count(), Node.objects.count()) == (events, nodes)


def test_a_mind_with_no_concepts_still_suggests_a_domain():
    assert suggested("Riego los tomates al amanecer.", "IN_DOMAIN")[0] == "Home and garden"
    assert suggested("Riego los tomates al amanecer.") == []


def test_what_the_owner_confirmed_teaches_what_a_private_name_means():
    term("zorp"), term("kitchen")
    text = "El pan se quemó porque el horno estaba demasiado caliente."
    assert suggested(text)[0] == "kitchen"
    entity("The loaves burnt in an oven that was too hot", concept="zorp")
    assert suggested(text)[0] == "zorp"


@pytest.mark.judgement
def test_the_examples_show_a_cross_project_discovery_on_the_first_run(api, settings):
    ingest(actor=OWNER, paths=[settings.EXAMPLES_DIR], remember=False)
    infer(actor=OWNER)
    found = api.get("/discoveries?kind=solved_elsewhere&project=bakery").json()["results"]
    assert found[0]["proposal"]["target"]["name"] == "Keep a standby copy of the orders database"
    assert any("set up a spare" in step["source"]["name"] for step in found[0]["path"])
    assert not found[0]["confirmed"]


def test_a_recurring_tag_becomes_a_proposed_concept_and_is_not_proposed_twice():
    first = rule(noted={"tags": ["meetings", "once"]}).lineage
    rule("end it early", "a meeting drags on", noted={"tags": ["Meeting"]})
    classify_pending()
    concept = Node.objects.get(kind="concept")
    assert (concept.name, concept.confirmed) == ("meetings", False)
    assert not first.links.get(target=concept).confirmed
    delete_node(actor=OWNER, node=concept)
    rule("send notes", "a meeting ends", noted={"tags": ["meetings"]})
    classify_pending()
    assert concepts() == set()


def test_a_noun_that_recurs_without_tags_becomes_a_proposed_concept():
    rule("write its agenda first", "you call a meeting")
    rule("leave the meeting", "you add nothing to the discussion")
    rule("end the meeting early", "the agenda is done")
    rule("send the minutes", "a meeting ends")
    rule("cancel the meeting", "nobody has prepared")
    classify_pending()
    assert concepts() == {"meeting"}


def test_a_problem_with_no_name_for_it_is_offered_its_pattern():
    text = "Solo Luis sabe manejar la grúa y, cuando faltó, se paró toda la obra."
    problem = entity("La grúa", description=text, concept=None, confirmed=False)
    classify_pending()
    assert names(problem, "INSTANCE_OF") == ["punto único de fallo"]


def test_no_facet_is_forced():
    term("inflation", description="Prices rise and money buys less.")
    lineage = rule("wear the blue one", "in doubt").lineage
    classify_pending()
    assert [link.relation for link in lineage.links.all()] == ["BELONGS_TO"]


def test_a_new_concept_reaches_older_rules_and_a_dismissed_one_stays_away():
    lineage = rule().lineage
    classify_pending()
    concept = term("meeting agenda")
    classify_pending()
    dismiss_link(actor=OWNER, link=lineage.links.get(target=concept))
    term("gardening")
    assert classify_pending() == 1
    assert names(lineage, "INSTANCE_OF") == []


def test_with_nothing_to_classify_no_model_is_touched(monkeypatch):
    rule()
    classify_pending()
    monkeypatch.setattr("semantics.network.load", pytest.fail)
    assert classify_pending() == 0


def test_erasing_entities_takes_the_terms_that_only_they_gave_rise_to():
    alone = entity("Affair", concept="secret", origin=7, confirmed=False)
    entity("Also", concept="shared", origin=8, confirmed=False)
    entity("Kept", concept="shared", confirmed=False)
    classify_text(text="Anything.")
    erase_nodes(actor=OWNER, origins=[7, 8])
    assert not Node.objects.filter(name__in=["Affair", "Also", "secret"]).exists()
    assert not Link.objects.filter(source=alone).exists()
    assert not NodeVector.objects.filter(node__name="").exists()
    assert concepts() == {"shared"}
