"""Making a rule from a precedent, with nothing to type."""

from textwrap import shorten

from cognition.consult.not_relevant import present_thought
from cognition.consult.precedents import episode_in, passage_of
from cognition.consult.query import Query
from cognition.domain.consult import SITUATION_LIMIT
from cognition.domain.episodes import Telling
from cognition.domain.rules import PART_LIMIT
from cognition.domain.scores import Result
from cognition.models import Episode, Heuristic
from cognition.review.authoring import write_rule
from cognition.rules.lookup import current_version
from mindbase.actors import Actor
from mindbase.audit import Receipt
from mindbase.refusals import require_owner
from mindbase.text import clean_text
from taxonomy.domain.phrases import language_of


def rule_from_precedent(*, actor: Actor, thought_id: int, situation: str) -> Receipt[Heuristic]:
    """Approves the rule that the passage gave. Failing that, its lesson or its words become one."""
    require_owner(actor)
    query = Query(clean_text(situation, field="situation", limit=SITUATION_LIMIT))
    passage = passage_of(present_thought(thought_id), query)
    episode = episode_in(passage, query)
    gave = [rule for rule in map(current_version, passage.lineages) if rule.active]
    if gave:
        parts = (gave[0].condition, gave[0].action, gave[0].rationale)
    elif episode and episode.result in (Result.GOOD, Result.BAD):
        parts = _lesson(episode, query.text)
    else:
        parts = (query.text, shorten(passage.quote, PART_LIMIT), "")
    condition, action, rationale = parts
    quote = episode.quote if episode else passage.quote
    return write_rule(
        actor=actor,
        thought_id=thought_id,
        quote=quote,
        condition=condition,
        action=action,
        rationale=rationale,
    )


def _lesson(episode: Episode, asked: str) -> tuple[str, str, str]:
    told = Telling(episode.situation or asked, episode.deed, episode.ending, Result(episode.result))
    lesson = told.lesson(language_of(episode.quote))
    return lesson.condition, lesson.action, episode.ending
