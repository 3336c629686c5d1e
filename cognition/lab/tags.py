"""The lab's template library: `{% load lab %}`."""

from datetime import timedelta
from html import unescape
from math import floor
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeData
from django.utils.timesince import timeuntil

from cognition.domain.episodes import frame_of
from cognition.inference.language_model import chosen
from cognition.lab import labels, marking
from cognition.lab.sidebar import sidebar_context
from cognition.lab.track_record import track_record_card
from cognition.review.queue import review_state_of
from cognition.rules.lookup import current_version, quotes_of

register = template.Library()
register.filter(labels.mode_label)
register.filter(labels.actor_label)
register.filter(labels.extractor_label)
register.filter(labels.verb_label)
register.filter(labels.cause_in_words)
register.filter(current_version)
register.filter(frame_of)
register.filter(marking.framed)
register.filter(quotes_of)
register.filter(review_state_of)
register.simple_tag(chosen, name="language_model")
register.inclusion_tag("lab/track/card.html")(track_record_card)
register.simple_tag(marking.highlight)
register.simple_tag(marking.word_diff)
register.simple_tag(sidebar_context, takes_context=True)


@register.filter
def percent(share: float) -> str:
    """Rounded down, so that only the whole reads as 100%."""
    return f"{floor(round(share * 100, 4))}%"


@register.filter
def unmarked(message: str) -> str:
    """The words of a message that the admin wrote with links in it."""
    return unescape(strip_tags(message)) if isinstance(message, SafeData) else message


@register.filter
def duration(length: timedelta) -> str:
    now = timezone.now()
    return timeuntil(now + length, now)


@register.simple_tag
def icon(name: str) -> str:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("icons.svg"), name)


@register.simple_tag
def in_place(new_address: bool = False) -> str:
    """Attributes for a form or a button whose answer is drawn in place of the page."""
    return format_html(
        'hx-boost="true" hx-{}-url="true" hx-sync="this:drop" hx-disinherit="*" '
        'hx-target="#frame" hx-select="#frame > *" hx-swap="innerHTML" '
        'hx-select-oob="#toasts:innerHTML"',
        "push" if new_address else "replace",
    )


@register.inclusion_tag("lab/parts/nav_link.html", takes_context=True)
def nav_link(
    context: template.RequestContext,
    name: str,
    label: str,
    symbol: str = "",
    count: int = 0,
    also: str = "",
) -> dict[str, Any]:
    """A link that shows as current on its own page.

    One with an icon names a section, so it does too below its page and those that `also` names.
    """
    url, here = reverse(name), context.request.path
    section = tuple(reverse(each) for each in (name, *also.split()))
    current = here.startswith(section) if symbol and name != "dashboard" else here == url
    return {"url": url, "current": current, "label": label, "symbol": symbol, "count": count}


@register.inclusion_tag("lab/parts/score.html")
def score(value: float, label: str = "") -> dict[str, Any]:
    return {"value": value, "label": label}


@register.inclusion_tag("lab/parts/wording.html")
def wording(rule: object) -> dict[str, Any]:
    return {"rule": rule}


@register.inclusion_tag("lab/parts/rule_badges.html")
def rule_badges(rule: object) -> dict[str, Any]:
    return {"rule": rule}
