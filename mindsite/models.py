"""Who may come in. Of a token or a link, only the hash is stored."""

import secrets

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from mindbase.actors import Role

DEFAULT_PORT = 8765


def new_secret_key() -> str:
    return secrets.token_urlsafe(50)


class Installation(models.Model):
    """The one row that every process on this database shares."""

    secret_key = models.CharField(max_length=100, default=new_secret_key)
    lab_port = models.PositiveIntegerField(default=DEFAULT_PORT, help_text="The last one used.")

    class Meta:
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_installation"),)
        permissions = (("use_mind", "Can read, change, export and erase the mind"),)

    def __str__(self) -> str:
        return "installation"


class Scope(models.TextChoices):
    OWNER = Role.OWNER.value, _("Owner")
    AGENT = Role.AGENT.value, _("Agent")


class Token(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(_("name"), max_length=100, blank=True)
    scope = models.CharField(_("scope"), max_length=10, choices=Scope)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="The last characters, to recognise it by.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.CheckConstraint(condition=models.Q(scope__in=Scope.values), name="token_scope"),
        )

    def __str__(self) -> str:
        return f"{self.name} …{self.ending}".strip()


class SignInLink(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link until {self.expires_at}"


class SignInAttempt(models.Model):
    account = models.CharField(max_length=64, help_text="Hashed: people type passwords there.")
    address = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"attempt at {self.at}"
