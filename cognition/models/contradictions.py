from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cognition.domain.contradictions import Opener
from cognition.models import choices
from cognition.models.heuristics import Heuristic
from mindbase.models import Audited, State


class Contradiction(Audited):
    """Two rules that disagree; `a` is the older. It is open while unsettled and both are active."""

    AUDITED = (
        *("a_id", "b_id", "open", "resolution", "winner", "a_scope_id", "b_scope_id"),
        *("opened_by", "withdrawn"),
    )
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
    opened_by = models.CharField(max_length=5, choices=choices.OPENERS, default=Opener.JUDGE.value)
    withdrawn = models.BooleanField(default=False, help_text="Its opening was undone.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["a", "b"], name="one_contradiction_a_pair"),
            models.CheckConstraint(condition=Q(a__lt=F("b")), name="older_rule_first"),
        )

    def __str__(self) -> str:
        return _("Contradiction %(id)s") % {"id": self.pk}

    @property
    def should_be_open(self) -> bool:
        in_force = all(rule.active and rule.recalled for rule in (self.a, self.b))
        return in_force and not (self.resolution or self.withdrawn)

    def sides_from(self, lineage_id: int) -> tuple[Heuristic, Heuristic]:
        """That lineage's side, then the other."""
        return (self.a, self.b) if self.a.lineage_id == lineage_id else (self.b, self.a)
