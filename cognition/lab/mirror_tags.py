"""The template library of the week and the timelines: `{% load mirror %}`."""

from typing import Any

from django import template
from django.utils.text import Truncator

from cognition.lab.timeline import turn_label
from cognition.mirror.lessons import Quote
from cognition.models.choices import RESULTS
from cognition.reports import digest

register = template.Library()
register.filter(digest.days_of)
register.filter(digest.earlier_times)
register.filter(digest.how_it_went)
register.filter(digest.nth_time)
register.filter(digest.why_quiet)
register.filter(turn_label)
register.simple_tag(lambda: RESULTS, name="result_choices")


@register.inclusion_tag("lab/mirror/quote.html")
def quoted(quote: Quote, *, earlier: bool = False) -> dict[str, Any]:
    return {"quote": quote, "text": Truncator(quote.text).chars(digest.QUOTED), "earlier": earlier}
