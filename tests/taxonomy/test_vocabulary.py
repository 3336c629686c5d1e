from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.quality.cases import load
from cognition.models import Thought
from cognition.review.undo import undo
from mindbase.audit import acting
from mindbase.refusals import Refusal, Stale
from taxonomy.models import Link, Node
from taxonomy.services.deletion import delete_node
from taxonomy.services.likeness import likely_duplicates
from taxonomy.services.links import add_link
from taxonomy.services.merging import merge_terms
from taxonomy.services.starter import add_starter_set
from taxonomy.services.vocabulary import edit_term, project_named
from tests.minds import OWNER, thought
from tests.taxonomy.making import entity, last_act, listed, names, term

pytestmark = pytest.mark.django_db


def snapshot():
    links = Link.objects.values_list("source", "relation", "target", "status", "created_at")
    return set(links), set(Node.objects.values_list("pk", "active", "confirmed", "alias_of"))


@pytest.mark.parametrize("resource", ["concepts", "domains", "projects", "clients", "technologies"])
def test_a_variant_gives_the_existing_term(api, resource):
    first = api.post(f"/{resource}", {"name": "Análisis de riesgo"})
    again = api.post(f"/{resource}/", {"name": "analisis-de-riesgos", "description": "Qué falla."})
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json()["id"] == first.json()["id"]


def offered(api, name):
    response = api.post("/concepts", {"name": name})
    assert response.status_code == 201
    return [match["name"] for match in response.json()["near_matches"]]


@pytest.mark.judgement
def test_most_synonyms_are_offered_and_few_look_alikes(api):
    def share_offered(relation):
        cases = [case for case in load("concept-names") if case["relation"] == relation][::2]
        found = []
        for case in cases:
            with transaction.atomic():
                term(case["a"])
                found.append(bool(offered(api, case["b"])))
                transaction.set_rollback(True)
        return sum(found) / len(found)

    assert share_offered("synonym") >= 0.6
    assert share_offered("look-alike") <= 0.2


def test_two_names_of_one_pattern_are_duplicates_and_names_of_two_are_not(api, scripted_models):
    for name in ("bus driver", "person", "risk", "key", "key ring", "key risk", "person risk"):
        term(name)
    first = term("single-point-of-failure")

    assert first.name in offered(api, "key person risk")
    assert "key person risk" not in offered(api, "concentration risk")
    listed = {(pair.older.name, pair.newer.name) for pair in likely_duplicates(kind="concept")}
    assert (first.name, "key person risk") in listed


def test_a_name_can_be_checked_without_storing_it(api):
    known = term("type safety")
    assert api.get("/concepts/similar?name=type-safty").json()["existing"]["id"] == known.pk
    assert (
        api.get("/concepts/similar?name=line-47-fix").json()["warnings"][0]["code"] == "too_narrow"
    )
    assert listed(api.get("/concepts")) == ["type safety"]


@pytest.mark.parametrize("name", ["", "  ", "---", "x" * 201, None])
def test_an_unusable_name_is_refused(api, name):
    assert "name" in api.post("/concepts", {"name": name}).json()


def test_an_alias_and_a_former_name_resolve_to_their_term():
    concept = edit_term(actor=OWNER, term=term("bottleneck"), aliases=["cuello de botella"])
    edit_term(actor=OWNER, term=concept, name="constraint")
    assert term("Cuellos de botella") == term("bottlenecks") == concept
    edit_term(actor=OWNER, term=concept, name="bottleneck")
    assert {alias.name for alias in concept.aliases.all()} == {"constraint", "cuello de botella"}


def test_a_term_cannot_take_the_name_of_another():
    term("delay")
    with pytest.raises(Refusal, match="Merge the two"):
        edit_term(actor=OWNER, term=term("bottleneck"), name="Delays")


def test_a_rename_is_not_half_undone():
    edit_term(actor=OWNER, term=term("bottleneck"), name="constraint")
    with pytest.raises(Refusal, match="wording"):
        undo(actor=OWNER, act_id=last_act())


def test_a_merge_is_previewed_then_moves_every_relation_and_keeps_the_name(api):
    one = entity("One", concept="chokepoint")
    both = entity("Both", INSTANCE_OF=["chokepoint", "bottleneck"])
    old, new, before = term("chokepoint"), term("bottleneck"), snapshot()
    url = f"/concepts/{old.pk}/merge"
    preview = api.post(url, {"into": new.pk, "preview": True}).json()
    assert (preview["links_moved"], preview["links_joined"], snapshot()) == (1, 1, before)
    merged = api.post(url, {"into": new.pk}).json()
    assert names(one, "INSTANCE_OF") == names(both, "INSTANCE_OF") == ["bottleneck"]
    assert term("Chokepoints") == new
    undo(actor=OWNER, act_id=merged["act"])
    assert snapshot() == before


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("ab"), st.booleans()), max_size=8))
def test_any_merge_keeps_what_was_confirmed_and_is_undone_exactly(links):
    with transaction.atomic():
        ends = {"a": term("first"), "b": term("second")}
        sources = [entity("One"), entity("Two"), term("third")]
        for source, target, confirmed in links:
            facet = {"relation": "SERVES", "target": ends[target], "confirmed": confirmed}
            add_link(actor=OWNER, node=sources[source], **facet)
        before = snapshot()
        act = merge_terms(actor=OWNER, term=ends["a"], into=ends["b"])
        kept = ends["b"].uses.filter(status="confirmed").values_list("source", flat=True)
        assert set(kept) == {sources[source].pk for source, _, confirmed in links if confirmed}
        assert not ends["a"].uses.exists()
        undo(actor=OWNER, act_id=act)
        assert snapshot() == before
        transaction.set_rollback(True)


def test_merging_projects_moves_their_thoughts_and_back():
    noted = thought("Rain.", project="Garden")
    act = merge_terms(actor=OWNER, term=noted.project, into=term("Huerto", "project"))
    assert Thought.objects.get().project.name == "Huerto"
    assert project_named(actor=OWNER, name="garden").name == "Huerto"
    undo(actor=OWNER, act_id=act)
    assert Thought.objects.get().project.name == "Garden"


def test_merges_are_undone_latest_first():
    first = merge_terms(actor=OWNER, term=term("one"), into=term("two"))
    merge_terms(actor=OWNER, term=term("two"), into=term("three"))
    assert term("one").name == "three"
    with pytest.raises(Stale):
        undo(actor=OWNER, act_id=first)


def test_only_two_terms_of_one_kind_merge():
    with pytest.raises(Refusal, match="same kind"):
        merge_terms(actor=OWNER, term=term("one"), into=term("Alpha", "project"))
    with pytest.raises(Refusal, match="itself"):
        merge_terms(actor=OWNER, term=term("one"), into=term("one"))


def test_undoing_a_deletion_does_not_make_twins():
    deletion = delete_node(actor=OWNER, node=term("delay"))
    term("Delays")
    with pytest.raises(Stale, match="changed hands"):
        undo(actor=OWNER, act_id=deletion)


def test_a_term_made_in_passing_outlives_the_undo_once_others_use_it():
    with acting(OWNER, "record") as act:
        entity("First")
    second = entity("Second")
    undo(actor=OWNER, act_id=act.id)
    assert [node.name for node in Node.objects.visible().entities()] == ["Second"]
    assert second.links.filter(target__active=True).count() == 2


def test_a_deleted_or_renamed_starter_domain_stays_so(api):
    delete_node(actor=OWNER, node=term("Travel", "domain"))
    edit_term(actor=OWNER, term=term("Money", "domain"), name="Finance")
    add_starter_set()
    domains = set(listed(api.get("/domains")))
    assert {"Software", "Finance"} <= domains
    assert not {"Travel", "Money"} & domains


@pytest.mark.django_db(transaction=True)
def test_the_starter_set_is_there_after_a_flush():
    call_command("flush", interactive=False)
    assert project_named(actor=OWNER, name="").is_default_project


@pytest.mark.django_db(transaction=True)
def test_variants_created_at_the_same_moment_make_one_term():
    def create(name):
        with closing(connection):
            return term(name).pk

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(create, ["delay", "Delays", "DELAY", "de-lay"]))) == 1
