"""Check a draft: which of its passages go against which approved rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cognition.consult.advice import Advice
from cognition.consult.matching import Matcher, Shelf
from cognition.consult.settlements import places_named
from cognition.consult.situations import goes_against, windows
from cognition.consult.view import View
from cognition.domain.consult import CLASH, CLASH_RELEVANCE, DRAFT_LIMIT, MOST_PASSAGES
from cognition.domain.settlements import Place
from cognition.models import Heuristic
from cognition.notes.importers import front_matter
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Options
from cognition.notes.importers.outline import Dialect, Outline
from cognition.notes.importers.problems import Problem
from cognition.notes.importers.text import has_words, tidy
from cognition.recall.vectors import reembed_rules
from cognition.rules.modes import lens_named
from mindbase.actors import Actor
from mindbase.refusals import Refusal
from mindbase.text import clean_text
from taxonomy.models import Node

PASSAGE_SIZE = 140
RULES_A_PASSAGE = 4


@dataclass(frozen=True)
class Clash:
    rule: Heuristic
    score: float
    holds_in: list[Node]


@dataclass(frozen=True)
class Checked:
    text: str
    headings: tuple[str, ...]
    against: list[Clash]


@dataclass(frozen=True)
class DraftCheck:
    mode: str
    rules: int
    """How many approved rules the mode shows."""
    passages: list[Checked]

    @property
    def clashes(self) -> int:
        return sum(len(passage.against) for passage in self.passages)


def check_draft(
    *, actor: Actor, draft: str, mode: str | None = None, project: str = "", domain: str = ""
) -> DraftCheck:
    """Stores nothing. Settlements count as in consult, so a passage may be under an exception."""
    passages = _passages(clean_text(draft, field="draft", limit=DRAFT_LIMIT))
    view = View(lens_named(mode), for_agent=actor.is_agent, approved_only=True)
    here = places_named(view, project=project, domain=domain)
    reembed_rules()
    shelf, rules = Shelf(view), view.shown().count()
    checked = [
        Checked(text, headings, _against(shelf, text, here) if rules else [])
        for text, headings in passages
    ]
    return DraftCheck(view.lens.name, rules, checked)


def _against(shelf: Shelf, text: str, here: Sequence[Place]) -> list[Clash]:
    matcher = Matcher(shelf, text)
    read = matcher.best(matcher.view.shown(), RULES_A_PASSAGE)
    apt = [match for match in read if match.bearing.relevance >= CLASH_RELEVANCE]
    found = [
        Clash(one.match.rule, round(one.match.bearing.relevance * against, 3), one.holds_in)
        for one in Advice(matcher, apt, here).applicable()
        if (against := goes_against(text, one.match.rule.wording)) >= CLASH
    ]
    return sorted(found, key=lambda clash: (-clash.score, clash.rule.pk))


def _passages(draft: str) -> list[tuple[str, tuple[str, ...]]]:
    try:
        passages = list(_split(draft))
    except Problem as problem:
        raise Refusal(_(problem.template) % problem.values, field="draft") from problem
    if not passages:
        raise Refusal(_("The draft holds no prose: headings and code are not read."), field="draft")
    if len(passages) > MOST_PASSAGES:
        message = _("The draft has %(count)d passages; the limit is %(limit)d. Check it in parts.")
        raise Refusal(message % {"count": len(passages), "limit": MOST_PASSAGES}, field="draft")
    return passages


def _split(draft: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A list item is read with its lead-in, which may be what negates it: "We will not:"."""
    body = front_matter.split(tidy(draft))[1]
    for passage in Outline(body, Calendar(Options()), dialect=Dialect.TYPED).passages:
        for window in filter(has_words, windows(passage.text, PASSAGE_SIZE)):
            yield " ".join([*passage.lead_ins[-1:], window]), passage.headings
