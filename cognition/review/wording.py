"""A rule as the owner types it."""

from django.utils.translation import gettext as _

from cognition.domain.rules import PART_LIMIT, Candidate, Origin, RuleType, Wording
from cognition.models import Heuristic
from mindbase.refusals import Refusal
from mindbase.text import clean_text

PARTS = ("condition", "action", "rationale", "type")


def owners_rule(
    *,
    action: str,
    condition: str = "",
    rationale: str = "",
    type: str = RuleType.RULE,
    quote: str = "",
) -> Candidate:
    if type not in list(RuleType):
        message = _("Unknown type. The types are: %(known)s.") % {"known": ", ".join(RuleType)}
        raise Refusal(message, field="type")
    return Candidate(
        Wording(
            clean_text(condition, field="condition", limit=PART_LIMIT, required=False),
            clean_text(action, field="action", limit=PART_LIMIT),
        ),
        quote=quote,
        origin=Origin.OWNER,
        rationale=clean_text(rationale, field="rationale", limit=PART_LIMIT, required=False),
        type=RuleType(type),
    )


def refuse_a_copy(candidate: Candidate) -> None:
    """Active Recall merges no rewording into another rule, so one with its very words stays out."""
    same = Heuristic.objects.filter(active=True, fingerprint=candidate.wording.fingerprint)
    if twin := same.first():
        message = _("Rule %(id)s already says exactly this. Word it differently, or keep that one.")
        raise Refusal(message % {"id": twin.pk}, field="action")
