from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mindbase.models import Audited
from taxonomy.domain.facets import Relation, Status
from taxonomy.domain.sight import Sight
from taxonomy.models.nodes import Node

STATUSES = {
    Status.SUGGESTED.value: _("suggested"),
    Status.CONFIRMED.value: _("confirmed"),
    Status.DISMISSED.value: _("dismissed"),
}


class Links(models.QuerySet["Link"]):
    def in_sight(self, sight: Sight = Sight.ALL) -> Self:
        """Every link but the dismissed, which are kept only so that they are not made again."""
        if sight == Sight.ALL:
            return self.exclude(status=Status.DISMISSED)
        confirmed = self.filter(status=Status.CONFIRMED, target__confirmed=True)
        if sight == Sight.CONFIRMED:
            return confirmed
        return confirmed.filter(source__shared=True, source__active=True)


class Link(Audited):
    """One facet of one node."""

    AUDITED = (
        "source_id",
        "relation",
        "target_id",
        "status",
        "score",
        "since",
        "until",
        "created_at",
    )

    source = models.ForeignKey(Node, models.PROTECT, related_name="links", db_index=False)
    relation = models.CharField(
        _("relation"), max_length=12, choices=[(name.value, name.value) for name in Relation]
    )
    target = models.ForeignKey(
        Node, models.PROTECT, related_name="uses", db_index=False, verbose_name=_("target")
    )
    status = models.CharField(
        _("status"), max_length=9, choices=STATUSES, default=Status.CONFIRMED.value
    )
    score = models.FloatField(_("score"), null=True, blank=True)
    since = models.DateTimeField(_("since"), null=True, blank=True)
    until = models.DateTimeField(_("until"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    objects = Links.as_manager()

    class Meta:
        verbose_name = _("relation")
        verbose_name_plural = _("relations")
        indexes = (
            models.Index(
                fields=["target", "relation", "source"], include=["status"], name="link_uses"
            ),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["source", "relation", "target"], include=["status"], name="link_is_unique"
            ),
            models.CheckConstraint(
                condition=models.Q(relation__in=[name.value for name in Relation]),
                name="link_relation_is_known",
            ),
            models.CheckConstraint(
                condition=~models.Q(source=models.F("target")), name="link_joins_two_nodes"
            ),
            models.CheckConstraint(
                condition=models.Q(since__lte=models.F("until")), name="link_period_runs_forward"
            ),
        )

    def __str__(self) -> str:
        return f"{self.relation} {self.target}"

    @property
    def confirmed(self) -> bool:
        return self.status == Status.CONFIRMED
