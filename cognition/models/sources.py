"""Where imported thoughts came from."""

from django.db import models


class Folder(models.Model):
    """A folder that `infer` rescans."""

    path = models.TextField(unique=True)
    options = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.path


class Source(models.Model):
    """An imported note."""

    path = models.TextField(db_index=True)
    folder = models.ForeignKey(Folder, models.SET_NULL, null=True, related_name="sources")
    digest = models.CharField(max_length=64, db_index=True)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.path
