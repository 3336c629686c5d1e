"""Answers of consult that the owner turned down."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from cognition.models.thoughts import Thought
from mindbase.models import Audited


class NotRelevant(Audited):
    """The owner's word that a rule, a thought or a Decision does not bear on a situation."""

    AUDITED = ("lineage_id", "thought_id", "decision_id")

    situation = models.TextField()
    lineage = models.ForeignKey("taxonomy.Node", models.PROTECT, null=True, related_name="+")
    thought = models.ForeignKey(Thought, models.PROTECT, null=True, related_name="+")
    decision = models.ForeignKey("taxonomy.Node", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(Q(lineage=None) ^ Q(thought=None), decision=None)
                | Q(lineage=None, thought=None, decision__isnull=False),
                name="marks_one_thing",
            ),
            # Events hold no text, so an undo must not bring back a row that was deleted.
            models.CheckConstraint(condition=~Q(situation=""), name="names_its_situation"),
        )

    def __str__(self) -> str:
        return self.situation
