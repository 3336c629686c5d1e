"""A week in words: the phrases that the page and the digest share, and the digest's Markdown."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import TypeVar

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cognition.domain.rules import Review
from cognition.domain.scores import Result
from cognition.mirror.changes import Change
from cognition.mirror.lessons import Quote
from cognition.mirror.occasions import Occasion
from cognition.mirror.old_rule import OldRule
from cognition.mirror.week import SHOWN, Fit, Reflection, Week, Written
from cognition.models import Heuristic, Outcome
from cognition.reports.exports.markup import literal, wording

QUOTED = 320
"""Characters of a quote."""

Item = TypeVar("Item")


def day_in_words(day: date) -> str:
    return date_format(day, "j M Y")


def days_of(week: Week) -> str:
    same_year = week.since.year == week.until.year
    since = date_format(week.since, "j M") if same_year else day_in_words(week.since)
    return f"{since} – {day_in_words(week.until)}"


def nth_time(written: Written) -> str:
    first, now = written.earlier[0].day, written.now.day
    if first.year != now.year:
        since = date_format(first, "YEAR_MONTH_FORMAT")
    else:
        since = date_format(first, "F" if first.month != now.month else "j M")
    phrases = {
        2: _("The second time since %(since)s"),
        3: _("The third time since %(since)s"),
        4: _("The fourth time since %(since)s"),
    }
    phrase = phrases.get(written.times, _("%(times)d times since %(since)s"))
    return phrase % {"times": written.times, "since": since}


def earlier_times(written: Written) -> list[Quote]:
    """The latest and the first."""
    return list(dict.fromkeys([*written.earlier[-1:], *written.earlier[:1]]))


def how_it_went(outcome: Outcome) -> str:
    phrases = {
        (True, Result.GOOD): _("You followed a rule, and it went well"),
        (True, Result.MIXED): _("You followed a rule, with a mixed result"),
        (True, Result.BAD): _("You followed a rule, and it went badly"),
        (True, Result.UNKNOWN): _("You followed a rule"),
        (False, Result.GOOD): _("You broke a rule, and it went well"),
        (False, Result.MIXED): _("You broke a rule, with a mixed result"),
        (False, Result.BAD): _("You broke a rule, and it went badly"),
        (False, Result.UNKNOWN): _("You broke a rule"),
    }
    return phrases[outcome.followed, Result(outcome.result)]


def why_quiet(reflection: Reflection) -> str:
    if not (count := reflection.thoughts):
        return _("You wrote nothing on these days.")
    return ngettext(
        "You wrote %(count)d thought, with no lesson to show so far.",
        "You wrote %(count)d thoughts, with no lesson to show so far.",
        count,
    ) % {"count": count}


def digest(reflection: Reflection) -> str:
    week = reflection.week
    name = _("This week") + ": " if week.is_current else ""
    blocks = [f"# {name}{days_of(week)}"]
    if reflection.is_quiet:
        blocks.append(_("A quiet week") + f". {why_quiet(reflection)}")
    blocks += [
        *_section(_("It came up again"), reflection.repeats, _written),
        *_section(_("Your rules at work"), reflection.occasions, _occasion),
        *_section(_("You may have changed your mind"), reflection.changes, _change),
        *_section(_("From another project"), reflection.fits, _fit),
        *_section(_("Lessons of the week"), reflection.lessons, _written),
        *_section(_("Does it still hold?"), list(filter(None, [reflection.old_rule])), _old_rule),
    ]
    return "\n\n".join(blocks)


def _section(
    title: str, items: Sequence[Item], blocks: Callable[[Item], Iterator[str]]
) -> Iterator[str]:
    if items:
        yield f"## {title}"
    for item in items[:SHOWN]:
        yield from blocks(item)
    if more := len(items[SHOWN:]):
        yield _("%(more)d more in the lab.") % {"more": more}


def _quoted(quote: Quote) -> str:
    return f"> {day_in_words(quote.day)}: {literal(Truncator(quote.text).chars(QUOTED))}"


def _rule(rule: Heuristic) -> str:
    state = _("Your rule") if rule.review == Review.APPROVED else _("Proposal")
    keywords = _("If"), _("Then"), _("Because")
    return f"**{state} {rule.pk}:** {wording(rule, keywords)}"


def _written(written: Written) -> Iterator[str]:
    if written.earlier:
        yield f"### {nth_time(written)}"
    yield from map(_quoted, [written.now, *earlier_times(written)])
    yield _rule(written.rule)


def _occasion(occasion: Occasion) -> Iterator[str]:
    outcome = occasion.outcome
    unsure = " · " + _("Unconfirmed") if outcome.status == Outcome.Status.PENDING else ""
    yield f"### {how_it_went(outcome)}{unsure}"
    yield _quoted(occasion.quote)
    yield _rule(outcome.heuristic)


def _change(change: Change) -> Iterator[str]:
    yield "### " + _("Contradiction %(id)s") % {"id": change.pair.pk}
    yield from map(_quoted, (change.then, change.now))


def _fit(fit: Fit) -> Iterator[str]:
    yield "### " + _("Learned in %(project)s") % {"project": literal(fit.project.label)}
    yield from map(_quoted, (fit.now, fit.then))
    yield _rule(fit.rule)


def _old_rule(old: OldRule) -> Iterator[str]:
    yield _rule(old.rule)
    if old.last_written:
        yield _quoted(old.last_written)
    if old.often_broken:
        yield _("Often broken") + "."
