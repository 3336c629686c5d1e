"""Check a draft: which of its passages go against which approved rules and Decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from cognition.consult.advice import Advice
from cognition.consult.decisions import Decisions
from cognition.consult.matching import Match, Matcher
from cognition.consult.query import Query
from cognition.consult.relapses import Relapse, Relapses
from cognition.consult.settlements import places_named
from cognition.consult.suspects import suspects
from cognition.consult.view import View
from cognition.domain.conduct import clash_in
from cognition.domain.consult import DRAFT_LIMIT, MOST_PASSAGES
from cognition.domain.modes import EVERYTHING, Lens
from cognition.domain.relevance import Signs
from cognition.domain.settlements import Place
from cognition.domain.windows import windows
from cognition.models import Heuristic
from cognition.notes.decisions.options import weighs_options
from cognition.notes.importers.dates import Calendar
from cognition.notes.importers.notes import Options
from cognition.notes.importers.problems import Problem
from cognition.notes.importers.text import has_words, tidy
from cognition.recall.stances import hold_against
from cognition.rules.modes import lens_named, reason_hidden
from cognition.search.vectors import reembed_rules
from mindbase.actors import Actor
from mindbase.refusals import Refusal
from mindbase.text import clean_text
from taxonomy.models import Node

PASSAGE_SIZE = 140


@dataclass(frozen=True)
class Clash:
    rule: Heuristic
    score: float
    holds_in: list[Node]
    hidden: str
    """Why the mode would hide the rule, if it would."""


@dataclass(frozen=True)
class Checked:
    text: str
    headings: tuple[str, ...]
    against: list[Clash]
    against_decisions: list[Relapse]


@dataclass(frozen=True)
class DraftCheck:
    mode: str
    rules: int
    """How many approved rules it was held against."""
    decisions: int
    passages: list[Checked]

    @property
    def clashes(self) -> int:
        return sum(len(one.against) + len(one.against_decisions) for one in self.passages)


def check_draft(
    *, actor: Actor, draft: str, mode: str | None = None, project: str = "", domain: str = ""
) -> DraftCheck:
    """Against every approved rule, whatever the mode hides. Stores nothing.

    Settlements count as in consult, so a passage may be under an exception.
    """
    passages = _passages(clean_text(draft, field="draft", limit=DRAFT_LIMIT))
    lens = lens_named(mode)
    view = View(EVERYTHING, for_agent=actor.is_agent, approved_only=True)
    here = places_named(view, project=project, domain=domain)
    reembed_rules()
    decisions = Decisions.at(view, here)
    relapses, weighing = Relapses(decisions), weighs_options([above for _text, above in passages])
    texts = [text for text, _headings in passages]
    queries = Query.together(texts) if view.size or decisions.any else list(map(Query, texts))
    checked = [
        Checked(
            query.text,
            headings,
            _once_settled(Matcher(view, query.text), broken, here, lens) if broken else [],
            [] if only_weighs else relapses.in_passage(query),
        )
        for query, (_text, headings), broken, only_weighs in zip(
            queries, passages, _broken(view, queries), weighing, strict=True
        )
    ]
    return DraftCheck(lens.name, view.size, decisions.in_force().count(), checked)


def _broken(view: View, queries: Sequence[Query]) -> Iterator[list[tuple[Match, float]]]:
    """For each passage the rules that it goes against, with their scores, from one reading."""
    read = suspects(view, queries)
    pairs = zip(queries, read, strict=True)
    opinions = iter(hold_against([(q.text, one.rule.wording) for q, some in pairs for one in some]))
    for some in read:
        yield [
            (Match(one.rule, Signs(one.meaning, 0, opinion.applies), standing=1), score)
            for one, opinion in zip(some, opinions, strict=False)
            if (score := clash_in(opinion, one.nearness))
        ]


def _once_settled(
    matcher: Matcher, broken: Sequence[tuple[Match, float]], here: Sequence[Place], lens: Lens
) -> list[Clash]:
    scores = {match.rule.pk: score for match, score in broken}
    found = [
        Clash(rule, scores[rule.pk], one.holds_in, _why_hidden(rule, lens))
        for one in Advice(matcher, [match for match, _score in broken], here).applicable()
        if (rule := one.match.rule).pk in scores
    ]
    return sorted(found, key=lambda clash: (-clash.score, clash.rule.pk))


def _why_hidden(rule: Heuristic, lens: Lens) -> str:
    test = lens.hides_because(rule)
    return reason_hidden(test) if test else ""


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
    # Their parsers are slow to load, and `mind consult` comes through this module too.
    from cognition.notes.importers import front_matter
    from cognition.notes.importers.outline import Dialect, Outline

    body = front_matter.split(tidy(draft))[1]
    for passage in Outline(body, Calendar(Options()), dialect=Dialect.TYPED).passages:
        for window in filter(has_words, windows(passage.text, PASSAGE_SIZE)):
            yield " ".join([*passage.lead_ins[-1:], window]), passage.headings
