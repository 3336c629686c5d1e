"""Issuing, checking and revoking API tokens."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from mindbase.refusals import Missing
from mindbase.text import clean_text
from mindsite.access.credentials import digest_of, new_secret
from mindsite.models import Token

USE_PRECISION = timedelta(minutes=1)
"""Recording every use would turn each read into a write."""


def issue_token(*, user: User, scope: str, name: str = "") -> str:
    """Gives the secret, which cannot be read again."""
    secret = f"mind_{new_secret()}"
    Token.objects.create(
        user=user,
        scope=scope,
        name=clean_text(name, field="name", limit=100, required=False),
        digest=digest_of(secret),
        ending=secret[-4:],
    )
    return secret


def use_token(*, secret: str) -> Token | None:
    valid = Token.objects.filter(revoked_at=None, user__is_active=True)
    token = valid.select_related("user").filter(digest=digest_of(secret)).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at > USE_PRECISION):
        Token.objects.filter(id=token.id).update(used_at=now)
    return token


def revoke_token(*, token_id: int) -> None:
    named = Token.objects.filter(id=token_id)
    if not named.exists():
        raise Missing(_("There is no token with that id."))
    named.filter(revoked_at=None).update(revoked_at=timezone.now())
