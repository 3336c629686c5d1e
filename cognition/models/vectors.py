"""Embeddings. Each names its encoder, so that those of two encoders never meet."""

from django.db import models
from pgvector.django import HalfVectorField

from cognition.models.heuristics import Heuristic
from cognition.models.thoughts import Thought
from semantics import DIMENSIONS


class Embedding(models.Model):
    encoder = models.CharField(max_length=200, db_index=True)
    vector = HalfVectorField(dimensions=DIMENSIONS)

    class Meta:
        abstract = True


class RuleVector(Embedding):
    class Part(models.IntegerChoices):
        WHOLE = 0
        ACTION = 2

    heuristic = models.ForeignKey(Heuristic, models.CASCADE, related_name="vectors", db_index=False)
    part = models.PositiveSmallIntegerField(choices=Part)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["heuristic", "part"], name="one_vector_a_part"),
        )

    def __str__(self) -> str:
        return f"{self.get_part_display()} of rule {self.heuristic_id}"


class ThoughtVector(Embedding):
    thought = models.OneToOneField(Thought, models.CASCADE, primary_key=True, related_name="vector")

    def __str__(self) -> str:
        return f"thought {self.thought_id}"
