from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Run(models.Model):
    """One stretch of long work, with its progress."""

    class Kind(models.TextChoices):
        INFER = "infer", _("inference")
        IMPORT = "import", _("import")
        INSTALL = "install", _("installation")

    class Status(models.TextChoices):
        RUNNING = "running", _("running")
        DONE = "done", _("done")
        FAILED = "failed", _("failed")
        INTERRUPTED = "interrupted", _("interrupted")

    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=12, choices=Status, default=Status.RUNNING.value)
    actor = models.CharField(max_length=200)
    mode = models.CharField(max_length=40, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    backend = models.IntegerField(help_text="Its database session; when that ends, it has died.")
    total = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    time_left = models.DurationField(null=True)
    rules = models.PositiveIntegerField(default=0)
    merged = models.PositiveIntegerField(default=0)
    contradictions = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def done_in_part(self) -> bool:
        """It reached its end, past some files or thoughts that it could not read."""
        return self.status == self.Status.FAILED and 0 < self.total == self.done
