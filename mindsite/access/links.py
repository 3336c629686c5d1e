"""One-time sign-in links: whoever can run a command on this mind may enter its lab."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from mindsite.access.credentials import digest_of, new_secret
from mindsite.models import DEFAULT_PORT, Installation, SignInLink

LINK_MINUTES = 15


def issue_link(*, user: User) -> str:
    now = timezone.now()
    SignInLink.objects.filter(expires_at__lte=now).delete()
    secret = new_secret()
    expires_at = now + timedelta(minutes=LINK_MINUTES)
    SignInLink.objects.create(user=user, digest=digest_of(secret), expires_at=expires_at)
    return _site_url() + reverse("sign-in-link", args=[secret])


def redeem_link(*, secret: str) -> User | None:
    valid = SignInLink.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
    link = valid.filter(digest=digest_of(secret)).first()
    # Of two requests with one link, only one deletes a row.
    return link.user if link and link.delete()[0] else None


def _site_url() -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL.geturl())
    port = Installation.objects.values_list("lab_port", flat=True).first() or DEFAULT_PORT
    return f"http://127.0.0.1:{port}"
