"""The dashboard, the grid, thoughts and drift."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from cognition.models import Heuristic, Thought
from cognition.notes.adding import add_thought
from cognition.reports.activity import activity
from cognition.review.authoring import write_rule
from cognition.review.feedback import give_feedback
from mindbase.pages import PAGE_SIZE
from tests.lab.crawling import Markup
from tests.lab.minds import furnish, proposal
from tests.minds import AGENT, OWNER, contradiction, rule, thought

pytestmark = pytest.mark.django_db

COUNTED_LINKS = (
    r'<a [^>]*href="([^"]+)"><span>[^<]*</span>(?:<progress [^>]*></progress>)?(\d+)</a>',
    r'<a href="([^"]+)">\s*<title>(\d+) rule',
    r'<a class="card stat" href="([^"]+)">[^<]*<strong>(\d+)</strong>',
)


def rows(lab, name="rules", **query):
    return list(lab.get(reverse(name), query).context["page"])


def test_every_number_on_the_dashboard_links_to_that_many_rows(lab):
    furnish("words")
    rule("fear the worst", type="bias")
    page = lab.get(reverse("dashboard")).text + lab.get(reverse("drift-week")).text
    for pattern in COUNTED_LINKS:
        links = re.findall(pattern, page)
        assert len(links) >= 3
        for url, number in links:
            assert lab.get(unescape(url)).context["page"].paginator.count == int(number), url


def test_integrity_links_to_the_approved_rules_in_dispute(lab):
    disputed, _calm = rule("do one", approved=True), rule("do two", approved=True)
    contradiction(disputed, rule("do not"))
    response = lab.get(reverse("dashboard"))
    assert "<strong>50%</strong>" in response.text
    assert lab.get(reverse("dashboard-trend")).context["trend"]["turns"][-1][1] == 0.5
    assert rows(lab, mode="all", disputed=1) == [disputed]


def test_an_empty_mind_offers_the_examples_and_the_worker_loads_them(lab):
    assert "Load the examples" in lab.get(reverse("dashboard")).text
    response = lab.post(reverse("load-examples"), follow=True)
    assert activity().jobs == 1
    assert "no worker is running" in response.text


def test_the_grid_looks_through_the_current_mode_and_says_what_it_hides(lab):
    doubtful, sure = rule("do one"), rule("do two", approved=True)
    lab.post(reverse("switch-mode"), {"name": "analysis"})
    assert rows(lab) == [sure]
    assert "Analysis mode hides 1" in lab.get(reverse("rules")).text
    assert rows(lab, hidden="any") == [doubtful]
    assert rows(lab, mode="learning") == [sure, doubtful]


def test_the_grid_keeps_filters_and_order_from_page_to_page(lab):
    biases = [rule(f"fear {n}", type="bias") for n in range(PAGE_SIZE + 1)]
    rule("something else")
    first = lab.get(reverse("rules"), {"type": "bias", "sort": "id"})
    [onward] = (tag["href"] for _, tag in Markup(first).elements if tag.get("rel") == "next")
    assert [*first.context["page"], *lab.get(reverse("rules") + onward).context["page"]] == biases


def test_a_facet_filter_shows_as_a_chip_that_removes_only_itself(lab):
    baked = rule("bake", noted={"project": "Bakery"})
    rule("dig", noted={"project": "Garden"})
    response = lab.get(reverse("rules"), {"project": "bakery", "type": "rule"})
    [chip] = response.context["chips"]
    assert list(response.context["page"]) == [baked]
    assert (chip["label"], chip["rest"]) == ("context: Bakery", "type=rule")


def test_search_ignores_accents(lab):
    coffee = write_rule(actor=OWNER, action="No tomo café por la noche").row
    write_rule(actor=OWNER, action="Back up the database before a migration")
    assert rows(lab, q="CAFE") == [coffee]


def test_a_thought_from_the_sidebar_is_stored_and_queued(lab, take_back):
    response = lab.post(reverse("thought-add"), {"content": "Never lend books."})
    assert [each.content for each in rows(lab, "thoughts")] == ["Never lend books."]
    assert activity().jobs == 1
    take_back(response)
    assert rows(lab, "thoughts") == []


def test_an_empty_thought_is_refused(lab):
    assert lab.post(reverse("thought-add"), {"content": " "}).status_code == 400
    assert not Thought.objects.exists()


def test_thoughts_are_sorted_by_what_they_gave(lab):
    fruitful, barren = thought("A rule."), thought("A rainy day.")
    proposal(fruitful)
    assert rows(lab, "thoughts", show="fruitful") == [fruitful]
    assert rows(lab, "thoughts", show="barren") == [barren]


def test_a_rule_made_from_a_passage_has_its_quote_as_evidence(lab):
    passage = thought("It rained. Umbrellas belong in the bag.")
    address = reverse("thought", args=[passage.pk])
    typed = {"action": "carry an umbrella", "type": "rule"}
    refused = lab.post(address, {**typed, "quote": "Hats belong on heads."})
    assert "not in that thought" in refused.text
    assert "carry an umbrella" in refused.text
    made = lab.post(address, {**typed, "quote": "Umbrellas belong in the bag."}, follow=True)
    assert "It rained. <mark>Umbrellas belong in the bag.</mark>" in made.text
    assert Heuristic.objects.get().review == "approved"


def test_an_agents_thought_waits_until_the_owner_adopts_it(lab):
    added = add_thought(actor=AGENT, content="Always squash commits.").row
    assert rows(lab, "thoughts", show="agents") == [added]
    lab.post(reverse("thought-judge", args=[added.pk]), {"confirm": "yes"})
    assert list(Thought.objects.believed()) == [added]


def test_drift_tells_this_weeks_changes_from_last_weeks(lab):
    kept, _waiting = rule("do one"), rule("do two")
    give_feedback(actor=OWNER, heuristic_id=kept.pk, verdict="approve")
    assert [change.kind for change in rows(lab, "drift")] == ["approved", "proposed"]
    assert [change.rule_id for change in rows(lab, "drift", kind="approved")] == [kept.pk]
    yesterday = timezone.localdate() - timedelta(days=1)
    assert rows(lab, "drift", until=yesterday) == []
    assert rows(lab, "drift-past", until=yesterday) == []
    assert rows(lab, "drift-past")[0] == kept


def test_the_hidden_count_follows_the_filters(lab):
    rule("stay"), rule("leave", type="principle")
    assert (
        lab.get(reverse("rules"), {"mode": "analysis", "type": "principle"}).context["hidden"] == 1
    )
