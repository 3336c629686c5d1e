"""The owner's choice of language model, and the record of every call to it."""

from django.db import models
from django.utils import timezone

from cognition.models.thoughts import Thought
from mindbase.models import Audited


class LanguageModelChoice(Audited):
    """At most one row. It is kept with the mind because cron has no shell environment."""

    AUDITED = ("name", "url", "allow_remote")

    name = models.CharField(max_length=200, blank=True, help_text="Empty when the pass is off.")
    url = models.CharField(max_length=500)
    allow_remote = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class ModelCall(models.Model):
    model = models.CharField(max_length=200)
    digest = models.CharField(max_length=100, blank=True)
    prompt_version = models.CharField(max_length=40)
    input = models.TextField(blank=True)
    answer = models.TextField(blank=True, help_text="As the model gave it.")
    error = models.TextField(blank=True)
    seconds = models.FloatField(default=0)
    thoughts = models.ManyToManyField(
        Thought, related_name="model_calls", help_text="Every thought whose text is in the input."
    )
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.model} ({self.pk})"
