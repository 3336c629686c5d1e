from collections import Counter
from datetime import timedelta
from operator import attrgetter
from random import Random

import pytest
from django.utils import timezone

from cognition.review.undo import undo
from taxonomy.discovery.findings import Finding
from taxonomy.models import Link, Node
from taxonomy.queries.discoveries import find_discoveries
from taxonomy.services.links import add_link, dismiss_link
from taxonomy.services.merging import merge_terms
from tests.minds import OWNER, rule
from tests.taxonomy.making import entity, names, term

pytestmark = pytest.mark.django_db


def found(api, kind, query=""):
    return api.get(f"/discoveries?kind={kind}&{query}").json()["results"]


def on_path(discovery):
    return {step[end]["name"] for step in discovery["path"] for end in ("source", "target")}


def solved(project):
    decision = entity("Add a till", kind="decision", project=project)
    return entity("Long queue", project=project, SOLVED_BY=[decision])


def lesson(project, **facets):
    lineage = rule("open a second till", "people queue", noted={"project": project}).lineage
    for relation, target in {"INSTANCE_OF": "bottleneck", **facets}.items():
        add_link(actor=OWNER, node=lineage, relation=relation, target=target)
    return lineage


def tangle(seed):
    """Entities with none, one or two links of each relation, some of them only suggested."""
    chance = Random(seed)

    def nodes(count, *kinds):
        made = (Node(kind=chance.choice(kinds), name=f"{kinds} {n}") for n in range(count))
        return Node.objects.bulk_create(made)

    entities = nodes(60, "problem", "heuristic", "decision")
    pools = {
        "INSTANCE_OF": nodes(4, "concept"),
        "COMPOSED_OF": nodes(3, "technology"),
        "BELONGS_TO": nodes(5, "project", "client"),
        "IN_DOMAIN": nodes(3, "domain"),
        "SOLVED_BY": nodes(3, "decision"),
    }
    Link.objects.bulk_create(
        Link(source=source, relation=relation, target=target, status=status, score=score)
        for source in entities
        for relation, pool in pools.items()
        for target in chance.sample(pool, chance.randrange(3))
        for status, score in [
            chance.choice([("suggested", chance.random()), *[("confirmed", None)] * 4])
        ]
    )


def test_an_open_problem_is_shown_the_decision_and_the_rule_from_another_project(api):
    solved("Shop")
    advice, problem = lesson("Shop"), entity("Slow reviews", project="Website")
    [discovery] = found(api, "solved_elsewhere")
    assert {"Slow reviews", "bottleneck", "Shop", "Add a till", advice.name} <= on_path(discovery)
    accepted = api.post(f"/discoveries/{discovery['id']}/accept")
    assert names(problem, "SOLVED_BY") == ["Add a till"]
    assert found(api, "solved_elsewhere") == []
    undo(actor=OWNER, act_id=accepted["Mind-Act"])
    assert found(api, "solved_elsewhere") == [discovery]


@pytest.mark.parametrize(("a", "b"), [("Shop", "Shop"), ("Unfiled", "Shop")])
def test_one_project_and_the_default_project_give_no_crossing(api, a, b):
    solved(a), entity("Slow reviews", project=b)
    assert found(api, "solved_elsewhere") == found(api, "shared_concept") == []


def test_a_problem_with_no_project_learns_from_any_project(api):
    solved("Shop"), entity("Slow reviews", project="Unfiled")
    assert [each["subject"]["name"] for each in found(api, "solved_elsewhere")] == ["Slow reviews"]
    assert found(api, "shared_concept") == []


def test_a_solution_that_was_removed_is_not_offered_again(api):
    solved("Shop")
    problem = entity("Slow reviews", SOLVED_BY=["Add a till"])
    dismiss_link(actor=OWNER, link=problem.links.get(relation="SOLVED_BY"))
    assert found(api, "solved_elsewhere") == []


def test_a_concept_also_bridges_two_domains_of_one_project(api):
    entity("One", IN_DOMAIN=["Work"]), entity("Two", IN_DOMAIN=["Cooking"])
    assert {"Work", "Cooking"} <= on_path(found(api, "shared_concept")[0])


def test_one_entity_in_two_projects_bridges_nothing(api):
    entity("Alone", BELONGS_TO=["Shop", "Website"])
    assert found(api, "shared_concept") == []


def test_a_dismissal_outlasts_new_paths_and_merges(api):
    solved("Shop"), entity("Slow reviews", project="Website")
    for kind in ("solved_elsewhere", "shared_concept"):
        url = f"/discoveries/{found(api, kind)[0]['id']}/dismiss"
        assert (api.post(url).status_code, api.post(url).status_code) == (200, 404)
    solved("Clinic")
    merge_terms(actor=OWNER, term=term("bottleneck"), into=term("constraint"))
    assert found(api, "solved_elsewhere") == found(api, "shared_concept") == []


def test_a_rule_may_transfer_to_a_domain_where_its_concept_has_a_case(api):
    advice = lesson("Shop", IN_DOMAIN="Business")
    entity("Same field", IN_DOMAIN=["Business"]), entity("Slow reviews", IN_DOMAIN=["Software"])
    [discovery] = found(api, "transferable_rule")
    api.post(f"/discoveries/{discovery['id']}/accept")
    assert names(advice, "IN_DOMAIN") == ["Business", "Software"]


def test_a_shared_technology_is_found_and_filtered_by_facet(api):
    entity("One", COMPOSED_OF=["Redis"])
    entity("Two", project="Beta", concept="delay", COMPOSED_OF=["redis"])
    entity("Three", project="Gamma")
    assert found(api, "shared_technology", "project=beta")[0]["subject"]["name"] == "Redis"
    assert found(api, "shared_technology", "project=gamma") == []


def test_neglected_entities_are_found_but_proposals_are_left_to_review(api):
    old = entity("Old", IN_DOMAIN=["Work"])
    entity("Bare"), entity("Proposed", confirmed=False)
    Node.objects.filter(pk=old.pk).update(updated_at=timezone.now() - timedelta(days=200))
    assert [d["subject"]["name"] for d in found(api, "stale")] == ["Old"]
    assert [d["subject"]["name"] for d in found(api, "under_classified")] == ["Bare"]


def test_a_path_through_a_suggestion_says_so_until_it_is_accepted(api):
    entity("One")
    other = entity("Two", project="Beta", concept="delay")
    link = add_link(
        actor=OWNER, node=other, relation="INSTANCE_OF", target="bottleneck", confirmed=False
    )
    [discovery] = found(api, "shared_concept")
    assert not discovery["confirmed"]
    assert found(api, "shared_concept", "suggested=false") == []
    api.post(f"/discoveries/{discovery['id']}/accept")
    link.refresh_from_db()
    assert link.confirmed


def test_a_concept_with_a_thousand_instances_gives_no_more_findings_than_instances():
    concept, decision = term("bottleneck"), entity("Add a till", kind="decision", concept="till")
    projects = Node.objects.bulk_create(Node(kind="project", name=f"P{n}") for n in range(40))
    problems = Node.objects.bulk_create(Node(kind="problem", confirmed=False) for _ in range(1000))
    facets = [(each, "INSTANCE_OF", concept) for each in problems]
    facets += [(each, "BELONGS_TO", projects[each.pk % 40]) for each in problems]
    facets += [(each, "SOLVED_BY", decision) for each in problems[:500]]
    Link.objects.bulk_create(Link(source=a, relation=name, target=b) for a, name, b in facets)
    findings = find_discoveries()
    kinds = {"solved_elsewhere": 500, "shared_concept": 1, "under_classified": 1}
    assert Counter(d.kind for d in findings) == findings.sizes == kinds
    assert max(len(d.path) for d in findings) <= 10


@pytest.mark.parametrize("seed", range(3))
def test_the_order_and_the_choice_agree_with_the_paths_in_a_tangled_mind(seed):
    tangle(seed)
    findings = list(find_discoveries())
    worth = [(list(Finding).index(d.kind), not d.confirmed, -d.entities) for d in findings]
    assert worth == sorted(worth)
    assert {d.confirmed for d in findings} == {True, False}
    for one in findings[::7]:
        assert one in find_discoveries(about=one.subject)
    for one in filter(attrgetter("proposal"), findings):
        other = one.path[[step.relation for step in one.path].index("INSTANCE_OF") + 1]
        assert (other.target, other.source != one.subject) == (one.via, True)
