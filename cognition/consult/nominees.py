"""The rule vectors that the track record looks through."""

from django.db.models import QuerySet

from cognition.consult.situations import SOUGHT
from cognition.models import RuleVector
from semantics.encoder import get_encoder


def sought_vectors() -> QuerySet[RuleVector]:
    return RuleVector.objects.filter(part__in=SOUGHT, encoder=get_encoder().identity)
