"""The owner's no to a rule outlives the erasure of its wording."""

from collections.abc import Iterable

from cognition.domain.rules import Wording
from cognition.models import Evidence, Forgotten, Heuristic

REJECTED = Forgotten.Kind.REJECTED_RULE


def remember_rejections(rules: Iterable[Heuristic]) -> None:
    """By the hash of each wording that the rule had, or that a note gave it."""
    lineages = [rule.lineage_id for rule in rules]
    versions = Heuristic.objects.filter(lineage__in=lineages)
    quotes = Evidence.objects.filter(lineage__in=lineages).on_record()
    digests = {row.wording.fingerprint for row in (*versions, *quotes) if row.action}
    Forgotten.objects.bulk_create(Forgotten(kind=REJECTED, digest=digest) for digest in digests)


def was_rejected(wording: Wording) -> bool:
    return Forgotten.objects.filter(kind=REJECTED, digest=wording.fingerprint).exists()
