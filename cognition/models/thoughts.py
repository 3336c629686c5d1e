"""Thoughts, and the ledger of which extractor has read which."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from cognition.domain.thoughts import Voice
from cognition.models import choices
from cognition.models.folding import search_index
from cognition.models.sources import Source
from mindbase.models import Audited

BELIEVED = Q(
    Q(voice=Voice.OWNER.value) | Q(voice=Voice.AGENT.value, confirmed=True),
    gone=False,
    erased=False,
)


class ThoughtQuerySet(models.QuerySet["Thought"]):
    def present(self) -> "ThoughtQuerySet":
        return self.filter(gone=False, erased=False)

    def believed(self) -> "ThoughtQuerySet":
        """The owner's own words, and an agent's once the owner has confirmed them."""
        return self.filter(BELIEVED)


class Thought(Audited):
    AUDITED = ("voice", "confirmed", "gone", "erased", "project_id", "timestamp")
    WITHDRAWN = {"gone": True}  # noqa: RUF012

    content = models.TextField(blank=True)
    digest = models.CharField(max_length=64, db_index=True)
    source = models.TextField(blank=True, help_text="A note's name, or the label it came with.")
    note = models.ForeignKey(Source, models.PROTECT, null=True, related_name="thoughts")
    headings = ArrayField(models.TextField(), default=list, blank=True)
    position = models.PositiveIntegerField(default=0)
    timestamp = models.DateTimeField(null=True, db_index=True, help_text="When it was written.")
    tags = ArrayField(models.TextField(), default=list, blank=True)
    links = ArrayField(models.TextField(), default=list, blank=True)
    project = models.ForeignKey("taxonomy.Node", models.PROTECT, null=True, related_name="thoughts")
    voice = models.CharField(max_length=10, choices=choices.VOICES, default=Voice.OWNER.value)
    confirmed = models.BooleanField(default=False, help_text="The owner adopts an agent's words.")
    gone = models.BooleanField(default=False, help_text="Its note no longer holds it.")
    erased = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ThoughtQuerySet.as_manager()

    class Meta:
        indexes = (
            search_index("thought_search", "content"),
            models.Index(fields=["id"], condition=BELIEVED, name="thought_believed"),
            models.Index(
                models.F("timestamp").desc(nulls_last=True),
                "id",
                condition=Q(gone=False, erased=False),
                name="thought_newest",
            ),
            models.Index(
                fields=["id"],
                condition=Q(voice=Voice.AGENT.value, confirmed=False),
                name="thought_unconfirmed",
            ),
        )

    def __str__(self) -> str:
        return Truncator(self.content).chars(80)

    @property
    def is_believed(self) -> bool:
        """As `BELIEVED`, for a thought that has been wound back in memory."""
        adopted = self.voice == Voice.AGENT and self.confirmed
        return (self.voice == Voice.OWNER or adopted) and not (self.gone or self.erased)

    def is_still_believed(self) -> bool:
        """Asks the database: it may have gone or been erased while a model was reading it."""
        return Thought.objects.believed().filter(pk=self.pk).exists()

    @property
    def occasion(self) -> object:
        """Shared by the passages of one note, or of one day in a journal."""
        return (self.note_id, self.timestamp and self.timestamp.date()) if self.note_id else self.pk


class Reading(models.Model):
    """The latest attempt of one extractor on one thought."""

    thought = models.ForeignKey(Thought, models.CASCADE, related_name="readings", db_index=False)
    extractor = models.CharField(max_length=40)
    version = models.CharField(max_length=300)
    failures = models.PositiveSmallIntegerField(default=0, help_text="Zero once it has been read.")
    error = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["thought", "extractor"], name="one_reading_each"),
        )
        indexes = (
            models.Index(fields=["at"], condition=Q(failures__gt=0), name="reading_failed"),
            # With `thought_believed`, the backlog is counted without a visit to either table.
            models.Index(
                fields=["extractor", "version", "thought"], include=["failures"], name="reading_by"
            ),
        )

    def __str__(self) -> str:
        return _("A reading of thought %(id)s") % {"id": self.thought_id}
