from django.db import models


class SharingNotice(models.Model):
    """The row exists from an upgrade that shared the approved rules until the owner has looked."""

    def __str__(self) -> str:
        return "rules shared by an upgrade"
