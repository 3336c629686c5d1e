"""The limit on password guesses. It is kept in the database, so all web processes share it."""

import unicodedata
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from mindsite.models import SignInAttempt

WINDOW = timedelta(minutes=10)
PER_ACCOUNT = 5
PER_ADDRESS = 20


def admit_attempt(*, username: str, address: str) -> bool:
    SignInAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    # Recorded before it is counted, so that guesses sent together see each other.
    attempt = SignInAttempt.objects.create(account=_account(username), address=address)
    admitted = (
        SignInAttempt.objects.filter(account=attempt.account).count() <= PER_ACCOUNT
        and SignInAttempt.objects.filter(address=address).count() <= PER_ADDRESS
    )
    if not admitted:
        attempt.delete()
    return admitted


def clear_attempts(*, username: str) -> None:
    SignInAttempt.objects.filter(account=_account(username)).delete()


def _account(username: str) -> str:
    """Every spelling that the sign-in form takes for one name counts against that name."""
    name = unicodedata.normalize("NFKC", username).strip()
    return salted_hmac("sign-in attempt", name, algorithm="sha256").hexdigest()
