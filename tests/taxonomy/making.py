"""Small taxonomies for tests. Nothing here loads a model."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from mindbase.models import Event
from taxonomy.queries.facets import facets_of
from taxonomy.services.entities import record_entity
from taxonomy.services.vocabulary import add_term
from tests.minds import OWNER


def term(name, kind="concept", **options):
    return add_term(actor=OWNER, kind=kind, name=name, **options)[0]


def entity(name, *, kind="problem", project="Alpha", concept="bottleneck", **more):
    facets = {"BELONGS_TO": [project], "INSTANCE_OF": [concept] if concept else []}
    facets |= {relation: more.pop(relation) for relation in list(more) if relation.isupper()}
    return record_entity(
        actor=more.pop("actor", OWNER), kind=kind, name=name, facets=facets, **more
    )


def names(node, relation):
    node.refresh_from_db()
    return [facet["name"] for facet in facets_of(node).get(relation, [])]


def listed(response):
    assert response.status_code == 200, response.content
    return [row["name"] for row in response.json()["results"]]


def last_act():
    return Event.objects.latest("id").act


def queries_of(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200
    return len(captured)
