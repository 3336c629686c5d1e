"""The search encoder's vectors. Each names its encoder, so that those of two never meet."""

from django.db import models
from django.db.models.functions import Now
from pgvector.django import HalfVectorField

from cognition.models.episodes import Episode
from cognition.models.heuristics import Heuristic
from cognition.models.not_relevant import NotRelevant
from cognition.models.thoughts import Thought
from semantics import SEARCH_DIMENSIONS


class SearchVector(models.Model):
    encoder = models.CharField(max_length=200)
    start = models.PositiveIntegerField(help_text="Where its part of the row's text begins.")
    end = models.PositiveIntegerField()
    vector = HalfVectorField(dimensions=SEARCH_DIMENSIONS)

    class Meta:
        abstract = True
        # It also tells which rows have a vector, with no visit to the table.
        constraints = (
            models.UniqueConstraint(fields=["row", "encoder", "start"], name="one_%(class)s"),
        )

    def __str__(self) -> str:
        return f"characters {self.start} to {self.end}"


class RuleSearchVector(SearchVector):
    row = models.ForeignKey(Heuristic, models.CASCADE, related_name="+", db_index=False)


class ThoughtSearchVector(SearchVector):
    row = models.ForeignKey(Thought, models.CASCADE, related_name="+", db_index=False)


class EpisodeSearchVector(SearchVector):
    row = models.ForeignKey(Episode, models.CASCADE, related_name="+", db_index=False)


class EntitySearchVector(SearchVector):
    row = models.ForeignKey("taxonomy.Node", models.CASCADE, related_name="+", db_index=False)
    made_at = models.DateTimeField(db_default=Now())


class SituationSearchVector(SearchVector):
    row = models.ForeignKey(NotRelevant, models.CASCADE, related_name="+", db_index=False)
