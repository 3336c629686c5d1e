"""Drawing timelines. Places are percentages, so that a point keeps its size on a phone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import cycle
from math import ceil
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cognition.domain.mirror import Turn
from cognition.mirror.timeline import Month, Point, Story, timeline
from mindbase.pages import page_of

LANES, LANES_ON_A_CARD = 20, 5
MOST_TICKS = 5
MONTH_STEPS = (1, 2, 3, 6, 12)
CROWDED = 2.5
"""Points nearer than this, in per cent, step out of line so that each can be pressed."""
ROWS = (50, 18, 82)

TURNS = {
    Turn.FIRST: _("First written"),
    Turn.AGAIN: _("Came up again"),
    Turn.FOLLOWED: _("Followed"),
    Turn.BROKEN: _("Broken"),
    Turn.CONTRADICTED: pgettext_lazy("a lesson", "Contradicted"),
    Turn.REVERSED: pgettext_lazy("a lesson", "Reversed"),
}


@dataclass(frozen=True)
class Axis:
    """Whole months, counted from the year zero."""

    first: int
    last: int

    @classmethod
    def over(cls, days: Iterable[date]) -> "Axis":
        months = [12 * day.year + day.month - 1 for day in days]
        return cls(min(months), max(months))

    @property
    def month_width(self) -> float:
        return 100 / (self.last - self.first + 1)

    def x(self, day: date) -> float:
        months = 12 * day.year + day.month - 1 - self.first + (day.day - 1) / 31
        return round(months * self.month_width, 2)

    @property
    def ticks(self) -> list[tuple[date, float]]:
        least = (self.last - self.first + 1) / MOST_TICKS
        step = next((step for step in MONTH_STEPS if step >= least), 12 * ceil(least / 12))
        months = (month for month in range(self.first, self.last + 1) if month % step == 0)
        days = (date(month // 12, month % 12 + 1, 1) for month in months)
        return [(day, self.x(day)) for day in days]


class Dot(NamedTuple):
    point: Point
    x: float
    y: int


class Bar(NamedTuple):
    month: Month
    x: float
    width: float
    y: float
    height: float


def timeline_page(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    found = timeline(pk)
    if found.is_of_a_rule:
        page = page_of(request, [point for story in found.stories for point in story.points])
    else:
        page = page_of(request, found.stories, LANES)
    drawn = _drawing(found.stories if found.is_of_a_rule else list(page), found.months)
    context = {"timeline": found, "page": page, **drawn}
    return render(request, "lab/mirror/timeline.html", context)


def timeline_card(request: HttpRequest, pk: int) -> HttpResponse:
    """For the page of a rule or a term, which fetches it because it reads every rule's vector."""
    found = timeline(pk)
    context = {"timeline": found, **_drawing(found.stories[:LANES_ON_A_CARD], [])}
    return render(request, "lab/mirror/timeline_card.html", context)


def turn_label(turn: Turn) -> str:
    return str(TURNS[turn])


def _drawing(stories: Sequence[Story], months: Sequence[Month]) -> dict[str, Any]:
    points = [point for story in stories for point in story.points]
    if not points:
        return {}
    axis = Axis.over([*(p.quote.day for p in points), *(month.first_day for month in months)])
    return {
        "ticks": axis.ticks,
        "lanes": [(story, list(_dots(story, axis))) for story in stories],
        "bars": list(_bars(months, axis)),
        "turns": [turn for turn in TURNS if any(point.turn == turn for point in points)],
    }


def _dots(story: Story, axis: Axis) -> Iterator[Dot]:
    """Of those that would cover each other, one of each kind."""
    places = {(round(axis.x(p.quote.day) * 4), p.turn): p for p in story.points}
    rows, last = cycle(ROWS), -CROWDED
    for point in sorted(places.values(), key=lambda point: point.quote.at):
        if (x := axis.x(point.quote.day)) - last >= CROWDED:
            rows = cycle(ROWS)
        last = x
        yield Dot(point, x, next(rows))


def _bars(months: Sequence[Month], axis: Axis) -> Iterator[Bar]:
    tallest = max((month.quotes for month in months), default=1)
    for month in months:
        height = round(max(6, 100 * month.quotes / tallest))
        width = round(0.85 * axis.month_width, 2)
        yield Bar(month, axis.x(month.first_day), width, 100 - height, height)
