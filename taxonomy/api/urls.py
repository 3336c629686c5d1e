from mindbase.api.routing import endpoint
from taxonomy.api import entities, exploring, profiles, terms
from taxonomy.domain.facets import CLIENT, CONCEPT, DOMAIN, PROJECT, TECHNOLOGY

RESOURCES = {
    "concepts": CONCEPT,
    "domains": DOMAIN,
    "projects": PROJECT,
    "clients": CLIENT,
    "technologies": TECHNOLOGY,
}
TERM_ROUTES = {
    "": terms.Terms,
    "/similar": terms.SimilarTerms,
    "/{id}": terms.OneTerm,
    "/{id}/confirm": terms.ConfirmTerm,
    "/{id}/share": terms.ShareTerm,
    "/{id}/merge": terms.MergeTerm,
}
DISCOVERY = "discoveries/(?P<id>[a-z0-9_-]+)"

urlpatterns = [
    *(
        endpoint(resource + route, view, kind=kind)
        for resource, kind in RESOURCES.items()
        for route, view in TERM_ROUTES.items()
    ),
    endpoint("entities", entities.Entities),
    endpoint("entities/{id}", entities.OneEntity),
    endpoint("entities/{id}/confirm", entities.ConfirmEntity),
    endpoint("entities/{id}/share", entities.ShareEntity),
    endpoint("entities/{id}/facets", entities.EntityFacets),
    endpoint("facets", exploring.FacetCounts),
    endpoint("discoveries", exploring.Discoveries),
    endpoint(f"{DISCOVERY}/accept", exploring.AnswerDiscovery, accepted=True),
    endpoint(f"{DISCOVERY}/dismiss", exploring.AnswerDiscovery, accepted=False),
    endpoint("profiles", profiles.Profiles),
]

advised = [
    endpoint("classify", exploring.Classify),
]
"""These take an `adviser`, which whoever includes them supplies."""
