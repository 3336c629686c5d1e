"""What a change of encoder has left behind."""

from django.db.models import Q

from cognition.models import RuleVector, ThoughtVector
from semantics.encoder import get_encoder


def of_another_encoder() -> Q:
    identity = get_encoder().identity
    # Two ranges, unlike "not equal", are answered from the index.
    return Q(encoder__lt=identity) | Q(encoder__gt=identity)


def count_outdated() -> int:
    """The rules and thoughts that search cannot find by meaning until the next inference."""
    rules = RuleVector.objects.filter(of_another_encoder(), part=RuleVector.Part.WHOLE)
    thoughts = ThoughtVector.objects.filter(of_another_encoder(), thought__gone=False)
    return rules.count() + thoughts.count()
