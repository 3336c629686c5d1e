"""Where imported thoughts came from, and what must not be imported again."""

from pathlib import PurePath

from django.db import models


class Folder(models.Model):
    """A folder that `infer` rescans, with the options that it was imported with."""

    path = models.TextField(unique=True)
    options = models.JSONField(default=dict, blank=True)
    identity = models.CharField(
        max_length=50, blank=True, help_text="Device and inode: tells unmounted from emptied."
    )
    kept_out = models.JSONField(
        default=dict, blank=True, help_text="Hashes that know what is excluded when it is renamed."
    )

    def __str__(self) -> str:
        return self.path


class SourceQuerySet(models.QuerySet["Source"]):
    def unheld(self) -> "SourceQuerySet":
        """Those whose last file has let go of them, and that are not yet marked as gone."""
        return self.filter(files=None, gone=False, forgotten=False).exclude(slot="")


class Source(models.Model):
    """An imported note: a file, or one entry of a journal or an export."""

    path = models.TextField(blank=True, help_text="Its file, or the name that was uploaded.")
    member = models.TextField(blank=True, help_text="Its path inside a zip file.")
    format = models.CharField(max_length=20, blank=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True, help_text="The passages that were imported.")
    passages = models.PositiveIntegerField(default=0)
    written_at = models.DateTimeField(null=True)
    edited_at = models.DateTimeField(null=True, help_text="As its app exported it.")
    zone = models.CharField(max_length=100, blank=True, help_text="The one it was last read in.")
    version = models.PositiveSmallIntegerField(
        default=1, help_text="Of the importers that read it."
    )
    snapshot = models.BooleanField(default=False, help_text="A newer export may replace it.")
    gone = models.BooleanField(default=False, help_text="No file holds it any more.")
    forgotten = models.BooleanField(default=False)
    digest = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Hash of what it says."
    )
    slot = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Hash of where it is."
    )
    name = models.CharField(
        max_length=64, blank=True, help_text="Hash of the name that a copy shares."
    )
    key = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="Hash of its app's id for it."
    )

    objects = SourceQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or PurePath(self.member or self.path).name or f"source {self.pk}"


class ImportedFile(models.Model):
    """What was last seen of a file. It holds hashes only, since a file's name can say a lot."""

    place = models.CharField(max_length=64, unique=True, help_text="Hash of its path.")
    folder = models.ForeignKey(Folder, models.SET_NULL, null=True, related_name="files")
    stamp = models.CharField(max_length=100, blank=True, help_text="Empty until it is all in.")
    options = models.CharField(max_length=64, blank=True, help_text="Hash; empty if it failed.")
    sources = models.ManyToManyField(Source, related_name="files")

    def __str__(self) -> str:
        return self.place


class ForgottenQuerySet(models.QuerySet["Forgotten"]):
    def passages(self) -> "ForgottenQuerySet":
        return self.filter(kind=Forgotten.Kind.PASSAGE)


class Forgotten(models.Model):
    """The hash of something erased, which keeps it from coming back."""

    class Kind(models.TextChoices):
        PASSAGE = "passage"
        LABEL = "label"
        REJECTED_RULE = "rejected"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PASSAGE.value)
    digest = models.CharField(max_length=64, db_index=True)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="+")

    objects = ForgottenQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "forgotten passages"

    def __str__(self) -> str:
        return self.digest


class PendingScrub(models.Model):
    """Stands from an erasure until its text has left the private cluster's files too."""

    def __str__(self) -> str:
        return f"scrub {self.pk}"
