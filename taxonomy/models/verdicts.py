from django.db import models

from mindbase.models import Audited
from taxonomy.models.nodes import Node

DUPLICATE = "duplicate"


class Verdict(Audited):
    """The owner's lasting answer to a discovery, or to two terms that looked like duplicates."""

    AUDITED = ("kind", "subject_id", "other_id", "accepted")

    kind = models.CharField(max_length=20)
    subject = models.ForeignKey(Node, models.PROTECT, related_name="verdicts")
    other = models.ForeignKey(Node, models.PROTECT, null=True, related_name="verdicts_as_other")
    accepted = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.kind} {self.subject_id} {self.other_id}"
