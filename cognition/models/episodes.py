"""What the owner did, and how it ended, as the reader found it."""

from django.db import models

from cognition.domain.scores import Result
from cognition.models import choices
from cognition.models.thoughts import Thought


class EpisodeQuerySet(models.QuerySet["Episode"]):
    def believed(self) -> "EpisodeQuerySet":
        return self.filter(thought__in=Thought.objects.believed())


class Episode(models.Model):
    """All in the thought's own words. A new reading of the thought replaces its episodes."""

    thought = models.ForeignKey(Thought, models.CASCADE, related_name="episodes")
    situation = models.TextField(blank=True)
    deed = models.TextField()
    ending = models.TextField(blank=True)
    result = models.CharField(max_length=10, choices=choices.RESULTS, default=Result.UNKNOWN.value)
    quote = models.TextField(help_text="The sentences that tell it, as the thought has them.")

    objects = EpisodeQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.deed
