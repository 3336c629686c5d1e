"""Rules, their versions, and what speaks for them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cognition.domain.rules import Origin, Retirement, Review, RuleType, Wording
from cognition.domain.scores import Result, Scores, Trial, starting_scores
from cognition.models import choices
from cognition.models.folding import search_index
from cognition.models.thoughts import Thought
from mindbase.models import Audited
from taxonomy.models import Link


class Worded(Audited):
    """A rule as it was read or written."""

    condition = models.TextField(blank=True)
    action = models.TextField(blank=True)
    rationale = models.TextField(blank=True)
    type = models.CharField(max_length=12, choices=choices.TYPES, default=RuleType.RULE.value)
    origin = models.CharField(max_length=10, choices=choices.ORIGINS)
    firmness = models.FloatField(default=0.5)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def wording(self) -> Wording:
        return Wording(self.condition, self.action)

    @property
    def starting_scores(self) -> Scores:
        return starting_scores(Origin(self.origin), self.firmness)


PENDING = Q(review=Review.PENDING)
APPROVED = Q(review=Review.APPROVED)
FALLBACK = Q(origin=Origin.FALLBACK)


class HeuristicQuerySet(models.QuerySet["Heuristic"]):
    def active(self) -> "HeuristicQuerySet":
        """The current version of each rule that is not retired. Erasing a rule retires it."""
        return self.filter(active=True)

    def recallable(self) -> "HeuristicQuerySet":
        """Those that Active Recall and consult may use; a fallback joins them once approved."""
        return self.filter(~FALLBACK | APPROVED, erased=False).exclude(
            retired_as=Retirement.WITHDRAWN
        )

    def approved(self) -> "HeuristicQuerySet":
        return self.active().filter(APPROVED)

    def shared(self) -> "HeuristicQuerySet":
        """Those that agents get."""
        return self.approved().filter(lineage__shared=True)


class Heuristic(Worded):
    """One version of a rule. A trigger keeps its wording fixed until it is erased."""

    AUDITED = (
        "type",
        "confidence",
        "utility",
        "active",
        "retired_as",
        "review",
        "held",
        "evidence_gone",
        "old_version_repeated",
    )
    DERIVED = ("confidence", "utility", "evidence_gone", "old_version_repeated")
    WITHDRAWN = {"active": False, "retired_as": Retirement.WITHDRAWN}  # noqa: RUF012

    lineage = models.ForeignKey("taxonomy.Node", models.PROTECT, related_name="versions")
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="children")
    version = models.PositiveIntegerField(default=1)
    topic = models.TextField(blank=True)
    fingerprint = models.CharField(max_length=64, db_index=True)
    clarity = models.FloatField(default=0.5, help_text="How sure its extractor was of it.")
    confidence = models.FloatField()
    utility = models.FloatField()
    active = models.BooleanField(default=True)
    retired_as = models.CharField(max_length=12, choices=choices.RETIREMENTS, blank=True)
    review = models.CharField(max_length=10, choices=choices.REVIEWS, default=Review.PENDING.value)
    held = models.BooleanField(default=False, help_text="The mode of its run did not admit it.")
    evidence_gone = models.BooleanField(default=False)
    old_version_repeated = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)
    recalled = models.BooleanField(default=False, help_text="Active Recall has seen it.")

    objects = HeuristicQuerySet.as_manager()

    # Set on a rule that has been wound back to an earlier time.
    past_evidence: list["Evidence"] | None = None
    past_links: list[Link] | None = None

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["lineage"], condition=Q(active=True), name="one_active_version"
            ),
            models.CheckConstraint(
                condition=Q(confidence__range=(0, 1), utility__range=(0, 1)), name="scores_in_range"
            ),
            models.CheckConstraint(
                condition=Q(active=True, retired_as="") | Q(active=False) & ~Q(retired_as=""),
                name="retired_for_a_reason",
            ),
        )
        indexes = (search_index("heuristic_search", "condition", "action", "rationale", "topic"),)

    def __str__(self) -> str:
        return f"{self.condition} → {self.action}" if self.condition else self.action

    @property
    def shared(self) -> bool:
        """Kept on the lineage, so that it outlives an edit and the undoing of one."""
        return self.active and self.lineage.shared


class EvidenceQuerySet(models.QuerySet["Evidence"]):
    def on_record(self) -> "EvidenceQuerySet":
        """All but the withdrawn. A quote that has left its note still stands on the record."""
        return self.exclude(status=Evidence.Status.WITHDRAWN)


class Evidence(Worded):
    """A quote behind a lineage. It keeps the rule as read there, so a merge can be undone."""

    class Status(models.TextChoices):
        PRESENT = "present", _("present")
        GONE = "gone", _("gone from its note")
        WITHDRAWN = "withdrawn", _("withdrawn")

    AUDITED = ("lineage_id", "heuristic_id", "status", "outdated", "merge_score")
    WITHDRAWN = {"status": Status.WITHDRAWN.value}  # noqa: RUF012

    lineage = models.ForeignKey("taxonomy.Node", models.PROTECT, related_name="evidence")
    heuristic = models.ForeignKey(Heuristic, models.PROTECT, related_name="+")
    thought = models.ForeignKey(Thought, models.PROTECT, related_name="evidence")
    quote = models.TextField(blank=True)
    extractor = models.CharField(max_length=40, blank=True)
    extractor_version = models.CharField(max_length=300, blank=True)
    model_call = models.ForeignKey("ModelCall", models.SET_NULL, null=True, related_name="evidence")
    status = models.CharField(max_length=10, choices=Status, default=Status.PRESENT.value)
    outdated = models.BooleanField(default=False, help_text="It repeats a superseded version.")
    merge_score = models.FloatField(null=True, help_text="Set when it joined as a duplicate.")

    objects = EvidenceQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "evidence"
        constraints = (
            models.UniqueConstraint(
                fields=["lineage", "thought"],
                condition=~Q(status="withdrawn"),
                name="a_passage_counts_once",
            ),
        )

    def __str__(self) -> str:
        return self.quote


class Outcome(Audited):
    """An occasion on which a rule was followed or broken. Only confirmed ones move its utility."""

    class Status(models.TextChoices):
        PENDING = "pending", _("pending")
        CONFIRMED = "confirmed", _("confirmed")
        DISMISSED = "dismissed", _("dismissed")

    AUDITED = ("lineage_id", "followed", "result", "status")
    WITHDRAWN = {"status": Status.DISMISSED.value}  # noqa: RUF012

    lineage = models.ForeignKey("taxonomy.Node", models.PROTECT, related_name="outcomes")
    heuristic = models.ForeignKey(Heuristic, models.PROTECT, related_name="outcomes")
    followed = models.BooleanField()
    result = models.CharField(max_length=10, choices=choices.RESULTS, default=Result.UNKNOWN.value)
    note = models.TextField(blank=True)
    happened_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status)
    reporter = models.CharField(max_length=200)
    thought = models.ForeignKey(
        Thought,
        models.PROTECT,
        null=True,
        related_name="findings",
        help_text="Set when the track record found it in a thought.",
    )
    quote = models.TextField(blank=True)
    score = models.FloatField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["lineage", "thought"], name="one_finding_each"),
        )

    def __str__(self) -> str:
        return _("An outcome of rule %(id)s") % {"id": self.heuristic_id}

    @property
    def trial(self) -> Trial:
        return Trial(self.followed, Result(self.result))
