"""What holds on every page of the lab, whichever part of the product draws it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cognition.models import Heuristic
from cognition.review.outcomes import record_outcome
from tests.lab.crawling import Markup, crawl, name_of
from tests.lab.minds import a_note, furnish, noted, proposal, repeat, reworded
from tests.minds import OWNER, contradiction

MARKUP = """'"></textarea></title><x-in x-in=1>{{7|add:7}}"""

LISTS = {
    "contradictions",
    "contradictions-settled",
    "dashboard",
    "discoveries",
    "drift",
    "drift-past",
    "facets",
    "findings",
    "model-calls",
    "review",
    "review-fallbacks",
    "review-flagged",
    "review-held",
    "review-notes",
    "review-themes",
    "review-waiting",
    "rules",
    "runs",
    "runs-failures",
    "second-look",
    "sources",
    "thoughts",
    "timeline",
    "vocabulary",
}
DETAILS = {
    "contradiction",
    "model-call",
    "review-note",
    "rule",
    "rule-edit",
    "thought",
    "timeline-of",
    "timeline-card",
    "entity",
    "graph",
    "forget-thought",
}


def queries_for(lab, url):
    with CaptureQueriesContext(connection) as queries:
        assert lab.get(url, follow=True).status_code == 200
    return len(queries)


def test_markup_in_any_field_stays_text_and_nothing_is_inline(lab):
    furnish(MARKUP)
    pages = crawl(lab)
    showing = {name_of(url) for url, page in pages.items() if "<x-in x-in=1>" in page.text}
    assert showing >= LISTS | DETAILS
    for url, page in pages.items():
        for tag, attributes in page.elements:
            assert "x-in" not in (tag, *attributes), url
            assert "style" not in (tag, *attributes), url
            assert not [name for name in attributes if name.startswith(("on", "hx-on"))], url
            if tag == "script" and attributes.get("type") != "application/json":
                assert attributes["src"].startswith("/static/"), url


def test_no_page_asks_more_of_the_database_as_rows_grow(lab):
    furnish("first")
    urls = list(crawl(lab))
    assert {name_of(url) for url in urls} >= LISTS
    before = {url: queries_for(lab, url) for url in urls}
    for axis in (1, 2):
        furnish(f"more {axis}", axis)
    after = {url: queries_for(lab, url) for url in urls}
    assert {url: (before[url], after[url]) for url in urls if after[url] > before[url]} == {}


def test_a_rule_with_a_long_record_costs_no_more_queries(lab):
    note = a_note("diary")
    rule = proposal(noted("first", note))
    costs = []
    for turn in range(3):
        repeat(rule, noted(f"again {turn}", note))
        rule = reworded(rule, f"wording {turn}")
        contradiction(rule, proposal(noted(f"rival {turn}", note)))
        record_outcome(actor=OWNER, heuristic_id=rule.pk, followed=True)
        costs.append(queries_for(lab, reverse("rule", args=[rule.pk])))
    assert len(set(costs)) == 1


@pytest.mark.parametrize("name", sorted(LISTS - {"dashboard"}))
def test_an_empty_list_teaches_the_next_step(lab, name):
    page = Markup(lab.get(reverse(name)))
    assert ("div", {"class": "empty"}) in page.elements


@pytest.mark.parametrize(
    "address",
    [
        "rules/?mode=dreaming",
        "rules/?sort=password",
        "rules/?confidence=nan",
        "rules/?since=yesterday",
        "rules/?q=%00",
        "thoughts/?show=everything",
        "thoughts/?note=x",
        "contradictions/?mode=dreaming",
        "fidelity/?show=everything",
        "drift/?since=2026-02-30",
        "drift/?since=2026-03-02&until=2026-03-01",
    ],
)
def test_a_wrong_address_is_explained(lab, address):
    response = lab.get(f"/lab/{address}")
    assert response.status_code == 400
    assert response.context["explanation"] in Markup(response).text


@pytest.mark.parametrize(
    "address",
    [
        "rules/?page=-3",
        "rules/?page=x&hidden=nonsense&in_domain=id:9",
        f"thoughts/?note={10**30}",
        "drift/?until=0001-01-01",
        "drift/?since=0001-01-01&until=9999-12-31",
        "drift/past/?until=9999-12-31",
    ],
)
def test_an_odd_address_still_gives_a_page(lab, address):
    assert lab.get(f"/lab/{address}").status_code == 200


@pytest.mark.parametrize("name", sorted(DETAILS))
@pytest.mark.parametrize("pk", [404, 10**30])
def test_what_does_not_exist_is_not_found(lab, name, pk):
    response = lab.get(reverse(name, args=[pk]))
    assert response.status_code == 404
    assert "Back to the lab" in response.text


def test_looking_changes_nothing(lab):
    furnish("words")
    rules = list(Heuristic.objects.order_by("id").values())
    pages = crawl(lab)
    targets = {
        attributes.get("action") or attributes.get("hx-post")
        for page in pages.values()
        for _tag, attributes in page.elements
    }
    for url in targets:
        if url and url.startswith("/lab/"):
            assert lab.get(url).status_code in (200, 302, 405), url
    assert list(Heuristic.objects.order_by("id").values()) == rules
