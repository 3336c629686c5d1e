"""The lab's pages, the digest and the API."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from cognition.mirror import bearing
from cognition.mirror.week import FIRST_DAY, LAST_DAY, reflect
from cognition.models import Heuristic, Thought
from cognition.notes.forget import forget
from semantics.errors import ModelUnavailable
from tests.lab.crawling import Markup
from tests.lab.test_every_page import MARKUP, queries_for
from tests.minds import OWNER
from tests.mirror.diaries import busy_week, finding, lesson, take_out

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("scripted", "judge")]

HEADINGS = (
    "It came up again",
    "Your rules at work",
    "You may have changed your mind",
    "From another project",
    "Lessons of the week",
    "Does it still hold?",
)


def digest(*arguments):
    call_command("digest", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def addresses():
    lineages = Heuristic.objects.order_by("id").values_list("lineage", flat=True)
    own = [f"/lab/timeline/{pk}/{part}" for pk in lineages for part in ("", "card/")]
    return ["/lab/", "/lab/timeline/", "/lab/fidelity/", "/week", "/timeline", "/fidelity", *own]


def test_the_page_and_the_digest_say_the_same_and_run_no_model(lab, scripted):
    busy_week("today")
    scripted.encoded.clear()
    page, printed = Markup(lab.get("/lab/")).text, digest()
    quotes = ("charge more today", "I fired back today", "give it today", "The tax letter came")
    for words in (*HEADINGS, *quotes, "The second time since", "broke a rule, and it went badly"):
        assert words in page
        assert words in printed
    assert "Epistemic health" in page
    assert all(lab.get(url).status_code == 200 for url in addresses())
    assert scripted.encoded == []


def test_a_quiet_week_says_so_and_leads_to_the_last_lesson(lab):
    lesson("2024-03-01", "say no")
    page = Markup(lab.get("/lab/"))
    assert "A quiet week" in page.text
    assert "?until=2024-03-01" in page.links
    assert digest("2024-06-09") == (
        "# 3 Jun – 9 Jun 2024\n\nA quiet week. You wrote nothing on these days.\n"
    )


def test_the_digest_counts_times_in_either_language():
    for day in ("2024-03-01", "2024-04-01", "2024-06-03"):
        lesson(day, f"say no {day}")
    assert "The third time since March" in digest("2024-06-09")
    spanish = digest("2024-06-09", "--language=es")
    assert "La tercera vez desde marzo" in spanish
    assert "SI it is a rush job ENTONCES say no" in spanish
    assert len(json.loads(digest("2024-06-09", "--json"))["repeats"][0]["earlier"]) == 2


@pytest.mark.parametrize("day", ["last week", "2024-02-30", "0001-01-01"])
def test_a_wrong_day_is_refused(api, lab, day):
    lesson(1, "say no")
    assert lab.get("/lab/", {"until": day}).status_code == 400
    with pytest.raises(CommandError, match="until"):
        digest(day)
    assert api.get("/week", {"until": day}).status_code == 400


@pytest.mark.parametrize("day", [FIRST_DAY, LAST_DAY])
def test_the_farthest_weeks_open(lab, day):
    lesson(1, "say no")
    assert "A quiet week" in lab.get("/lab/", {"until": day.isoformat()}).text


def test_a_long_section_is_cut_short_until_all_is_asked_for(lab):
    for number in range(5):
        lesson(1, f"do {number}", f"case {number}")
    assert "2 more in the lab." in digest()
    assert [lab.get(url).text.count("Make it a rule") for url in ("/lab/", "/lab/?all=1")] == [3, 5]


def test_words_stay_words(lab):
    busy_week(f"{MARKUP}\n# [link](x)")
    for url in addresses():
        if url.startswith("/lab/"):
            assert "x-in" not in dict(Markup(lab.get(url)).elements), url
    assert not any(markup in digest() for markup in (" <x-in", "><x-in", "\n# [", " [link]"))


def test_queries_do_not_grow_with_the_rows(lab):
    busy_week("first")
    before = {url: queries_for(lab, url) for url in addresses()}
    for word in ("second", "third"):
        busy_week(word)
    grown = {url: (n, after) for url, n in before.items() if (after := queries_for(lab, url)) > n}
    assert grown == {}


def test_erased_words_show_nowhere(lab):
    busy_week("plain")
    forget(actor=OWNER, thought_ids=[thought.pk for thought in busy_week("secret")])
    assert [url for url in addresses() if "secret" in lab.get(url).text] == []
    assert "secret" not in digest()


def test_a_passage_that_left_its_note_shows_nowhere(lab):
    for thought in busy_week("secret"):
        take_out(thought)
    # An approved rule outlives its notes, so its own wording may show.
    shown = {url: lab.get(url).text.replace("wait a day secret", "") for url in addresses()}
    assert [url for url, text in shown.items() if "secret" in text] == []
    assert reflect().is_quiet


def test_fidelity_shows_a_figure_only_on_enough_cases_and_lists_them(lab):
    rule = lesson("2020-01-01", "say no", approved=True)
    for day in range(1, 10):
        finding(rule, f"2021-01-0{day}", f"Said no {day}.")
    assert "%</strong>" not in lab.get("/lab/fidelity/").text
    finding(rule, "2022-01-01", "Said yes.", followed=False)
    page = lab.get("/lab/fidelity/?show=broken").text
    assert ("<strong>90%</strong>9 of 10" in page, page.count("%</strong>")) == (True, 1)
    assert ("Said yes." in page, "Said no" in page) == (True, False)
    assert lab.get("/fidelity").json()["share"] == {"part": 9, "whole": 10, "value": 0.9}


def test_a_lesson_is_taken_into_this_project_and_out_again(lab, take_back):
    busy_week("today")
    [fit] = reflect().fits
    response = lab.post(reverse("holds-here-too", args=[fit.rule.lineage_id, fit.here.pk]))
    assert reflect().fits == []
    take_back(response)
    assert reflect().fits == [fit]


def saved(lab, text):
    page = Markup(lab.post(reverse("thought-add"), {"content": text}, follow=True))
    [address] = [link for link in page.links if link.endswith("/bearing/")]
    return address


def test_saving_shows_the_rule_or_else_a_precedent_but_never_the_thought_itself(lab):
    assert lab.get(saved(lab, "A rush job came in.")).text.strip() == ""
    again = saved(lab, "Another rush job.")
    assert "You were here before" in lab.get(again).text
    assert "A rush job came in." in lab.get(again).text
    take_out(Thought.objects.earliest("id"))
    assert lab.get(again).text.strip() == ""
    lesson(9, "ask for double", approved=True)
    assert "You have a rule for this" in lab.get(saved(lab, "A third rush job.")).text


def test_saving_does_without_the_models(lab, monkeypatch):
    def missing(**_asked):
        raise ModelUnavailable("No model.")

    monkeypatch.setattr(bearing, "consult", missing)
    assert lab.get(saved(lab, "A rush job.")).status_code == 204
