from django.urls import path

from taxonomy.lab import browser, discoveries, facets, nodes, record

urlpatterns = [
    path("facets/", browser.browse, name="facets"),
    path("facets/vocabulary/", browser.vocabulary, name="vocabulary"),
    path("facets/names/", facets.complete, name="facet-names"),
    path("facets/judge/", nodes.judge, name="entity-judge"),
    path("facets/<int:pk>/", nodes.node_page, name="entity"),
    path("facets/<int:pk>/graph/", nodes.graph, name="graph"),
    path("facets/<int:pk>/edit/", nodes.edit, name="entity-edit"),
    path("facets/<int:pk>/share/", nodes.share, {"shared": True}, name="entity-share"),
    path("facets/<int:pk>/unshare/", nodes.share, {"shared": False}, name="entity-unshare"),
    path("facets/<int:pk>/add/", facets.add, name="facet-add"),
    path("facets/links/<int:pk>/confirm/", facets.judge, {"keep": True}, name="facet-confirm"),
    path("facets/links/<int:pk>/dismiss/", facets.judge, {"keep": False}, name="facet-dismiss"),
    path("discoveries/", discoveries.discoveries, name="discoveries"),
    path(
        "discoveries/<slug:discovery_id>/accept/",
        discoveries.answer,
        {"accepted": True},
        name="discovery-accept",
    ),
    path(
        "discoveries/<slug:discovery_id>/dismiss/",
        discoveries.answer,
        {"accepted": False},
        name="discovery-dismiss",
    ),
]

advised = [
    path("facets/new/", record.record, name="entity-record"),
    path("facets/new/suggest/", record.suggest, name="entity-suggest"),
]
"""These take an `adviser`, which whoever includes them supplies."""
