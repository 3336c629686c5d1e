from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from cognition.models import choices
from cognition.models.heuristics import Heuristic
from mindbase.models import Audited, State


class Contradiction(Audited):
    """Two rules that disagree; `a` is the older. It is open while unsettled and both are active."""

    AUDITED = ("a_id", "b_id", "open", "resolution", "winner", "a_scope_id", "b_scope_id")
    DERIVED = ("open",)
    WITHDRAWN: ClassVar[State] = {}

    a = models.ForeignKey(Heuristic, models.PROTECT, related_name="contradictions_as_a")
    b = models.ForeignKey(Heuristic, models.PROTECT, related_name="contradictions_as_b")
    kind = models.CharField(max_length=10, choices=choices.KINDS)
    score = models.FloatField()
    narrower = models.CharField(max_length=1, choices=choices.SIDES, blank=True)
    open = models.BooleanField(default=True)
    resolution = models.CharField(max_length=12, choices=choices.RESOLUTIONS, blank=True)
    winner = models.CharField(
        max_length=1,
        choices=choices.SIDES,
        blank=True,
        help_text="The side whose lineage overrides the other's when both apply.",
    )
    a_scope = models.ForeignKey("taxonomy.Node", models.PROTECT, null=True, related_name="+")
    b_scope = models.ForeignKey("taxonomy.Node", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["a", "b"], name="one_contradiction_a_pair"),
            models.CheckConstraint(condition=Q(a__lt=F("b")), name="older_rule_first"),
        )

    def __str__(self) -> str:
        return f"{self.kind}: rules {self.a_id} and {self.b_id}"

    @property
    def should_be_open(self) -> bool:
        return not self.resolution and all(r.active and r.recalled for r in (self.a, self.b))
