"""The lab's template library: `{% load lab %}`."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("icons.svg"), name)


@register.inclusion_tag("lab/parts/nav_link.html", takes_context=True)
def nav_link(
    context: template.RequestContext, name: str, label: str, symbol: str = "", count: int = 0
) -> dict[str, Any]:
    """A link that shows as current on its own page and on the pages below it."""
    url, here = reverse(name), context.request.path
    current = here == url if name == "dashboard" else here.startswith(url)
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
