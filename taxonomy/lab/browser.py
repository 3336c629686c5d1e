"""The facet browser, and the vocabulary."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from mindbase.pages import page_of
from mindbase.refusals import Refusal
from mindbase.text import clean_text
from taxonomy.api.filters import EntityFilters
from taxonomy.domain.facets import CONCEPT, VOCABULARY
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.labels import FACETS, kind_label, nothing_meant
from taxonomy.models import Node
from taxonomy.queries.browse import Counts, count_facets, find_entities, find_terms, most_used
from taxonomy.queries.facets import prefetch_facets
from taxonomy.queries.filters import FILTERS, Params, targets_meant


@require_GET
def browse(request: HttpRequest) -> HttpResponse:
    filters = EntityFilters(data=request.GET)
    if not filters.is_valid():
        name, causes = next(iter(filters.errors.items()))
        wrong = _("The filter “%(name)s” has a value that it cannot take.") % {"name": name}
        raise Refusal(causes[0] if name in ("q", "since", "until") else wrong, field=name)
    asked = filters.validated_data
    counts = count_facets(asked)
    context = {
        "page": page_of(request, find_entities(asked).prefetch_related(prefetch_facets())),
        "counts": counts,
        "menus": list(_menus(request.GET, counts)),
        "chosen": list(_chosen(request.GET, asked)),
        "kept": [
            (name, value)
            for name, values in request.GET.lists()
            for value in values
            if name not in ("q", "since", "until", "page")
        ],
    }
    return render(request, "taxonomy/browser.html", context)


@require_GET
def vocabulary(request: HttpRequest) -> HttpResponse:
    kind = request.GET.get("kind", "")
    kind = kind if kind in VOCABULARY else CONCEPT
    text = clean_text(request.GET.get("q", ""), field="q", limit=NAME_LIMIT, required=False)
    terms = most_used(find_terms(kind, {"q": text}))
    sizes = dict(Node.objects.visible().terms().values_list("kind").annotate(Count("pk")))
    context = {
        "kind": kind,
        "kinds": [(name, sizes.get(name, 0)) for name in VOCABULARY],
        "page": page_of(request, terms.prefetch_related("aliases"), size=50),
        "curator": f"admin:taxonomy_{kind}_changelist",
    }
    return render(request, "taxonomy/vocabulary.html", context)


def _menus(query: QueryDict, counts: Counts) -> Iterator[tuple[Any, list[tuple[str, int, str]]]]:
    """Each heading, with the name, count and address of each filter that is not yet set."""
    if not query.get("kind"):
        kinds = counts.kinds.items()
        yield _("kind"), [(kind_label(k), count, _adding(query, "kind", k)) for k, count in kinds]
    for relation, values in counts.facets.items():
        name = relation.lower()
        options = [
            (value.node.label, value.count, _adding(query, name, f"id:{value.node.pk}"))
            for value in values
            if f"id:{value.node.pk}" not in query.getlist(name)
        ]
        yield FACETS[relation], options


def _chosen(query: QueryDict, asked: Params) -> Iterator[tuple[str, str]]:
    """Each filter in words, with the address that drops it."""
    if kind := asked.get("kind"):
        yield kind_label(kind), _dropping(query, "kind", kind)
    for name, (relation, kinds) in FILTERS.items():
        for value in asked.get(name, ()):
            meant = next((node.label for node in targets_meant(value, kinds)), nothing_meant(value))
            yield f"{FACETS[relation]}: {meant}", _dropping(query, name, value)
    for relation in asked.get("missing", ()):
        yield _("without %s") % FACETS[relation], _dropping(query, "missing", relation)
    if kind := asked.get("solved_by_kind"):
        yield _("solved by a %s") % kind_label(kind), _dropping(query, "solved_by_kind", kind)
    if asked.get("confirmed") is not None:
        label = _("confirmed") if asked["confirmed"] else _("proposed")
        yield label, _address(query, "confirmed", [])


def _adding(query: QueryDict, name: str, value: str) -> str:
    return _address(query, name, [*filter(None, query.getlist(name)), value])


def _dropping(query: QueryDict, name: str, value: str) -> str:
    return _address(query, name, [v for v in query.getlist(name) if v.lower() != value.lower()])


def _address(query: QueryDict, name: str, values: list[str]) -> str:
    changed = query.copy()
    changed.setlist(name, values)
    changed.pop("page", None)
    return f"?{changed.urlencode()}"
