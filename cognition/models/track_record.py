"""How far the track record has read, and the owner's word that a rule still holds."""

from django.db import models

from cognition.models.heuristics import Heuristic
from mindbase.models import Audited


class Tracking(models.Model):
    """One rule has been read against the episodes up to one, as they stood at one event."""

    heuristic = models.OneToOneField(Heuristic, models.CASCADE, primary_key=True)
    judge = models.CharField(max_length=300)
    through_event = models.BigIntegerField()
    through_episode = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"rule {self.heuristic_id} through event {self.through_event}"


class Reaffirmation(Audited):
    """The owner took a second look and keeps the rule. It moves no score."""

    AUDITED = ("heuristic_id", "at")

    heuristic = models.ForeignKey(Heuristic, models.PROTECT, related_name="reaffirmations")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"rule {self.heuristic_id} still holds"
