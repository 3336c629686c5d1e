"""The secrets behind tokens and links, and the account that they belong to."""

import secrets
from hashlib import sha256

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from mindbase.refusals import Missing

OWNER = "owner"


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    """256 random bits cannot be guessed, so they need neither salt nor a slow hash."""
    return sha256(secret.encode()).hexdigest()


def find_account(*, username: str) -> User:
    """The owner's account appears on first use, with no password."""
    if username == OWNER:
        rights = {"is_staff": True, "is_superuser": True, "password": make_password(None)}
        User.objects.get_or_create(username=OWNER, defaults=rights)
    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise Missing(f"There is no active account named {username!r}.", field="user")
    return user
