from dataclasses import fields

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from cognition.domain.modes import ALL, Lens, Ranking
from cognition.models import choices
from mindbase.models import Audited

UNIT = [MinValueValidator(0.0), MaxValueValidator(1.0)]
SETTINGS = tuple(field.name for field in fields(Lens) if field.name != "name")


class Mode(Audited):
    AUDITED = ("current", *SETTINGS)

    name = models.SlugField(max_length=40, unique=True)
    current = models.BooleanField(default=False)
    min_confidence = models.FloatField(default=0, validators=UNIT)
    strict_confidence = models.BooleanField(default=False, help_text="Refuse the minimum itself.")
    min_utility = models.FloatField(default=0, validators=UNIT)
    strict_utility = models.BooleanField(default=False, help_text="Refuse the minimum itself.")
    suppressed_types = ArrayField(
        models.CharField(max_length=12, choices=choices.TYPES), default=list, blank=True
    )
    ranking = models.CharField(
        max_length=12, choices=choices.RANKINGS, default=Ranking.BALANCED.value
    )
    boosted_types = ArrayField(
        models.CharField(max_length=12, choices=choices.TYPES), default=list, blank=True
    )
    boost = models.FloatField(default=0, validators=UNIT)

    class Meta:
        ordering = ("name",)
        constraints = (
            models.UniqueConstraint(
                fields=["current"], condition=models.Q(current=True), name="one_current_mode"
            ),
            models.CheckConstraint(
                condition=~models.Q(name=ALL),
                name="all_is_no_mode",
                violation_error_message='The name "all" is reserved for reads without a mode.',
            ),
        )

    def __str__(self) -> str:
        return str(choices.MODES.get(self.name, self.name))

    @property
    def lens(self) -> Lens:
        return Lens(self.name, **{name: getattr(self, name) for name in SETTINGS})
