"""The domain's enumerations, with the names that people read."""

from enum import StrEnum
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from cognition.domain.contradictions import Opener, Resolution
from cognition.domain.modes import ALL, Ranking
from cognition.domain.relations import Relation
from cognition.domain.rules import Origin, Retirement, Review, RuleType
from cognition.domain.scores import Result
from cognition.domain.thoughts import Voice


def _choices(labels: dict[StrEnum, Promise]) -> list[tuple[str, Any]]:
    return [(member.value, label) for member, label in labels.items()]


TYPES = _choices(
    {
        RuleType.RULE: _("rule"),
        RuleType.PRINCIPLE: _("principle"),
        RuleType.PREFERENCE: _("preference"),
        RuleType.BIAS: _("bias"),
        RuleType.STATE: _("state"),
    }
)
ORIGINS = _choices(
    {
        Origin.STATED: _("stated"),
        Origin.IMPLIED: _("implied"),
        Origin.FALLBACK: _("fallback"),
        Origin.OWNER: _("written by you"),
    }
)
REVIEWS = _choices(
    {Review.PENDING: _("pending"), Review.APPROVED: _("approved"), Review.REJECTED: _("rejected")}
)
RETIREMENTS = _choices(
    {
        Retirement.REJECTED: _("rejected"),
        Retirement.SUPERSEDED: _("superseded"),
        Retirement.REPLACED: _("replaced"),
        Retirement.WITHDRAWN: _("withdrawn"),
    }
)
VOICES = _choices(
    {Voice.OWNER: _("yours"), Voice.QUOTED: _("quoted"), Voice.AGENT: _("an agent's")}
)
KINDS = _choices({Relation.CONFLICT: _("conflict"), Relation.EXCEPTION: _("exception")})
OPENERS = _choices(
    {
        Opener.JUDGE: _("found by the judge"),
        Opener.OWNER: _("opened by you"),
        Opener.EDIT: _("reopened by an edit"),
    }
)
RESOLUTIONS = _choices(
    {
        Resolution.KEEP_A: _("kept A"),
        Resolution.KEEP_B: _("kept B"),
        Resolution.EXCEPTION: _("the narrower is an exception"),
        Resolution.SCOPED: _("each holds in its own project or domain"),
        Resolution.REPLACE: _("replaced by a new rule"),
        Resolution.NO_CONFLICT: _("no conflict"),
    }
)
RESULTS = _choices(
    {
        Result.GOOD: _("went well"),
        Result.MIXED: _("mixed"),
        Result.BAD: _("went badly"),
        Result.UNKNOWN: _("not known"),
    }
)
RANKINGS = _choices(
    {
        Ranking.CONFIDENCE: _("confidence"),
        Ranking.UTILITY: _("utility"),
        Ranking.BALANCED: _("both"),
    }
)
MODES = {
    "analysis": _("Analysis"),
    "execution": _("Execution"),
    "learning": _("Learning"),
    "values": _("Values"),
    ALL: _("No mode"),
}
SIDES = [("a", "A"), ("b", "B")]
