from typing import ClassVar, Self

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from mindbase.models import Audited, State
from taxonomy.domain.facets import DECISION, PROJECT, VOCABULARY, DecisionStatus, Status
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.domain.sight import Sight
from taxonomy.labels import kind_label, term_label

DEFAULT_PROJECT = f"{PROJECT}.default"
DESCRIPTION_LIMIT = 20_000
DECISION_STATUSES = {
    DecisionStatus.ACCEPTED.value: _("accepted"),
    DecisionStatus.SUPERSEDED.value: _("superseded"),
    DecisionStatus.WITHDRAWN.value: _("withdrawn"),
}
ONCE_ACCEPTED = (DecisionStatus.ACCEPTED.value, DecisionStatus.SUPERSEDED.value)
DECIDED = models.Q(confirmed=True) | models.Q(kind=DECISION, status__in=ONCE_ACCEPTED)
"""More than the system's proposal: the owner confirmed it, or its own record accepted it."""


class Nodes(models.QuerySet["Node"]):
    def visible(self, sight: Sight = Sight.ALL) -> Self:
        live = self.filter(active=True)
        if sight == Sight.ALL:
            return live
        if sight == Sight.CONFIRMED:
            return live.filter(confirmed=True)
        shared = DECIDED & models.Q(shared=True, active=True)
        filed = Node.objects.filter(shared, links__status=Status.CONFIRMED)
        needed = models.Q(confirmed=True, pk__in=filed.values("links__target"))
        return live.filter(shared | needed)

    def entities(self) -> Self:
        return self.exclude(kind__in=VOCABULARY)

    def terms(self) -> Self:
        return self.filter(kind__in=VOCABULARY)

    def names(self) -> Self:
        """Live nodes and their aliases."""
        return self.filter(models.Q(active=True) | models.Q(alias_of__isnull=False))


class Node(Audited):
    """A term of the vocabulary, or an entity that the vocabulary classifies.

    Events hold no text, so a deleted node stays as an inactive row, which an undo can bring
    back. An alias is an inactive node too, and that is all a merge leaves of the merged one.
    """

    AUDITED = (
        "kind",
        "confirmed",
        "shared",
        "active",
        "alias_of_id",
        "noted_at",
        "status",
        "successor_id",
    )
    WITHDRAWN: ClassVar[State] = {"active": False, "alias_of_id": None}

    kind = models.CharField(_("kind"), max_length=40)
    name = models.TextField(_("name"))
    key = models.CharField(max_length=NAME_LIMIT, editable=False, blank=True)
    description = models.TextField(_("description"), blank=True)
    confirmed = models.BooleanField(_("confirmed"), default=True)
    shared = models.BooleanField(_("shared"), default=False, editable=False)
    active = models.BooleanField(_("active"), default=True)
    alias_of = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="aliases"
    )
    status = models.CharField(
        _("status"), max_length=10, choices=DECISION_STATUSES, blank=True, editable=False
    )
    successor = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="predecessors"
    )
    starter = models.CharField(
        max_length=40, blank=True, editable=False, help_text="Its place in the starter set."
    )
    origin = models.BigIntegerField(
        null=True, editable=False, db_index=True, help_text="The thought that its text came from."
    )
    noted_at = models.DateTimeField(_("date"), default=timezone.now)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    updated_at = models.DateTimeField(_("updated"), default=timezone.now, editable=False)
    classified_at = models.DateTimeField(null=True, editable=False)

    objects = Nodes.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["key"], name="node_key"),
            models.Index(fields=["kind", "active"], name="node_kind"),
            models.Index(fields=["-noted_at", "-id"], name="node_newest"),
            models.Index(fields=["id"], condition=models.Q(shared=True), name="node_shared"),
        )
        constraints = (
            models.UniqueConstraint(
                "kind",
                Lower("name"),
                condition=models.Q(kind__in=VOCABULARY)
                & (models.Q(active=True) | models.Q(alias_of__isnull=False)),
                name="term_name_is_unique",
            ),
            models.UniqueConstraint(
                fields=["starter"], condition=~models.Q(starter=""), name="starter_is_added_once"
            ),
            models.CheckConstraint(
                condition=models.Q(alias_of__isnull=True) | models.Q(active=False),
                name="alias_is_inactive",
            ),
        )

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("entity", args=[self.pk])

    def is_in(self, sight: Sight) -> bool:
        return Node.objects.visible(sight).filter(pk=self.pk).exists()

    @property
    def label(self) -> str:
        return term_label(self.name) if self.starter else self.name

    @property
    def is_decided(self) -> bool:
        return self.confirmed or (self.kind == DECISION and self.status in ONCE_ACCEPTED)

    @property
    def other_names(self) -> list[str]:
        """A starter term's label may be one of its aliases."""
        names = (self.name, *(alias.name for alias in self.aliases.all()))
        return [name for name in names if name != self.label]

    @property
    def is_term(self) -> bool:
        return self.kind in VOCABULARY

    @property
    def is_default_project(self) -> bool:
        return self.starter == DEFAULT_PROJECT


class NodeVector(models.Model):
    """What the encoder made of a node's text. Computed when first needed."""

    node = models.OneToOneField(Node, models.CASCADE, primary_key=True, related_name="vector")
    digest = models.CharField(max_length=64, help_text="Of the encoder's identity and the text.")
    values = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class Concept(Node):
    class Meta:
        proxy = True
        verbose_name = _("concept")
        verbose_name_plural = _("concepts")


class Domain(Node):
    class Meta:
        proxy = True
        verbose_name = _("domain")
        verbose_name_plural = _("domains")


class Project(Node):
    class Meta:
        proxy = True
        verbose_name = _("project")
        verbose_name_plural = _("projects")


class Client(Node):
    class Meta:
        proxy = True
        verbose_name = _("client")
        verbose_name_plural = _("clients")


class Technology(Node):
    class Meta:
        proxy = True
        verbose_name = _("technology")
        verbose_name_plural = _("technologies")


class Entity(Node):
    class Meta:
        proxy = True
        verbose_name = _("entity")
        verbose_name_plural = _("entities")


class LinkTarget(Node):
    """A node as a menu shows it, where a project and a client may share a name."""

    class Meta:
        proxy = True

    def __str__(self) -> str:
        return f"{self.label} ({kind_label(self.kind)})"
