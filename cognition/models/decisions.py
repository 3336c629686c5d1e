from django.contrib.postgres.fields import ArrayField
from django.db import models

from cognition.models.sources import Source


class Record(models.Model):
    """What an imported decision record says of itself and of others. It holds hashes only."""

    source = models.OneToOneField(Source, models.CASCADE, related_name="+")
    decision = models.OneToOneField("taxonomy.Node", models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, blank=True)
    wording = models.CharField(max_length=64, blank=True, help_text="As its note last gave it.")
    names = ArrayField(models.CharField(max_length=64), default=list)
    successors = ArrayField(models.CharField(max_length=64), default=list)
    predecessors = ArrayField(models.CharField(max_length=64), default=list)

    def __str__(self) -> str:
        return f"record of decision {self.decision_id}"
