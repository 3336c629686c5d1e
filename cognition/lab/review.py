"""The review queue: today's batch one proposal at a time, and the rest in bulk."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cognition.domain.triage import DAILY_BATCH
from cognition.lab.batch import Batch
from cognition.lab.labels import decision_in_words
from cognition.lab.undo import say_undone
from cognition.models import Heuristic, Source
from cognition.reports.activity import activity
from cognition.review import groups
from cognition.review.feedback import MOST_AT_ONCE
from cognition.review.queue import by_value, last_decision, pile, pile_sizes, reasons_to_review
from cognition.rules.contradictions import involving
from cognition.rules.lookup import detailed, quotes_of, rules_by_id
from cognition.search.thoughts import surroundings
from mindbase.actors import actor_of
from mindbase.audit import history
from mindbase.history import not_undone
from mindbase.pages import page_of

GROUPS_A_PAGE = 6
SHOWN_OF_A_NOTE = 12


@dataclass(frozen=True)
class Group:
    rules: list[Heuristic]
    size: int
    name: str = ""
    note: int | None = None


def today(request: HttpRequest) -> HttpResponse:
    batch = Batch(request.session)
    context = {"batch": batch, "last": _last_step(request, batch)}
    if rule := batch.next_rule():
        return _page(request, "proposal", **context, **_proposal(rule))
    more = batch.candidates[:DAILY_BATCH].count()
    return _page(request, "finished", **context, more=more, activity=activity())


def _last_step(request: HttpRequest, batch: Batch) -> dict[str, str] | None:
    """What Undo takes back next: the later of today's last decision and its last skip."""
    last = last_decision(actor_of(request), batch.began)
    if pk := batch.skipped_since(last.at if last else batch.began):
        return {"address": reverse("review-unskip", args=[pk]), "said": _("Skipped for a week.")}
    if last is None:
        return None
    decided = not_undone(history(Heuristic).filter(act=last.act)).values("subject_id")
    rules = Heuristic.objects.filter(pk__in=decided).values("lineage").distinct()
    said = decision_in_words(last.verb, rules.count())
    return {"address": reverse("undo", args=[last.act]), "said": said}


def _proposal(rule: Heuristic) -> dict[str, Any]:
    quotes = quotes_of(rule)
    pairs = involving(rule.lineage_id).filter(open=True).select_related("a", "b")
    rivals = [(pair, pair.b if pair.a == rule else pair.a) for pair in pairs.order_by("-score")[:3]]
    opposed = [rival for _pair, rival in rivals]
    return {
        "rule": rule,
        "reasons": reasons_to_review(rule),
        "quotes": quotes,
        "around": quotes and surroundings(quotes[0].thought),
        "rivals": rivals,
        "related": [other for other in groups.related_rules(rule) if other not in opposed],
    }


@require_POST
def skip(request: HttpRequest, pk: int) -> HttpResponse:
    Batch(request.session).skip(get_object_or_404(Heuristic, pk=pk).pk)
    messages.success(request, _("Skipped for a week."), reverse("review-unskip", args=[pk]))
    return redirect("review")


@require_POST
def unskip(request: HttpRequest, pk: int) -> HttpResponse:
    Batch(request.session).unskip(pk)
    say_undone(request)
    return redirect("review")


@require_POST
def extend(request: HttpRequest) -> HttpResponse:
    Batch(request.session).extend()
    return redirect("review")


def in_bulk(request: HttpRequest, name: str) -> HttpResponse:
    return _page(request, name, page=page_of(request, detailed(by_value(pile(name)))))


def by_note(request: HttpRequest) -> HttpResponse:
    page = page_of(request, list(groups.notes_with_proposals()), GROUPS_A_PAGE)
    ids = groups.proposals_of_notes(row["note"] for row in page)
    shown = _fetched([ids[row["note"]][:SHOWN_OF_A_NOTE] for row in page])
    found = [Group(rules, **row) for rules, row in zip(shown, page, strict=True)]
    return _page(request, "notes", page=page, groups=found)


def one_note(request: HttpRequest, pk: int) -> HttpResponse:
    note = get_object_or_404(Source.objects.only("path"), pk=pk)
    page = page_of(request, groups.proposals_of_notes([pk])[pk], MOST_AT_ONCE)
    name = note.thoughts.values_list("source", flat=True).first() or note.path
    found = [Group(rules_by_id(page), len(page), name, pk)] if page else []
    return _page(request, "note", page=page, groups=found)


def by_theme(request: HttpRequest) -> HttpResponse:
    page = page_of(request, groups.clusters(), GROUPS_A_PAGE)
    found = [Group(rules, len(rules)) for rules in _fetched(list(page))]
    return _page(request, "themes", page=page, groups=found)


def _fetched(id_lists: list[list[int]]) -> list[list[Heuristic]]:
    rules = {rule.pk: rule for rule in rules_by_id(pk for ids in id_lists for pk in ids)}
    return [[rules[pk] for pk in ids] for ids in id_lists]


def _page(request: HttpRequest, name: str, /, **context: Any) -> HttpResponse:
    return render(request, f"lab/review/{name}.html", {"sizes": pile_sizes(), **context})
