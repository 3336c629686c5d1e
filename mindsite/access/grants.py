"""Which accounts may use the mind."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.contrib.auth.models import Permission, User
from django.utils import timezone

from mindbase.actors import USE_THE_MIND
from mindbase.refusals import Refusal
from mindsite.models import Token


def set_grant(*, user: User, granted: bool) -> None:
    app, codename = USE_THE_MIND.split(".")
    permission = Permission.objects.get(content_type__app_label=app, codename=codename)
    if granted:
        user.user_permissions.add(permission)
    elif user.is_superuser or user.groups.filter(permissions=permission).exists():
        raise Refusal(f"{user} is a superuser or has it by a group; change that in the admin.")
    else:
        user.user_permissions.remove(permission)


def require_grant(user: User) -> None:
    if not user.has_perm(USE_THE_MIND):
        raise Refusal(f"{user} may not use the mind; `mind grant {user}` allows it.", field="user")


@dataclass(frozen=True)
class WaysIn:
    """The ways into a mind at one moment. A backup of it must not reopen one that was closed."""

    accounts: set[datetime]
    """When each was made, which tells it in a backup whatever it was named then."""
    passwords: dict[datetime, str]
    """Of those that may use the mind."""
    tokens: list[str]

    @classmethod
    def now(cls) -> Self:
        users = list(User.objects.all())
        working = Token.objects.filter(revoked_at=None)
        return cls(
            {user.date_joined for user in users},
            {user.date_joined: user.password for user in users if user.has_perm(USE_THE_MIND)},
            list(working.values_list("digest", flat=True)),
        )

    def close_all_others(self) -> None:
        """The backup of another mind, with no account in common, keeps its own."""
        users = list(User.objects.all())
        if self.accounts.isdisjoint(user.date_joined for user in users):
            return
        closed = Token.objects.filter(revoked_at=None).exclude(digest__in=self.tokens)
        closed.update(revoked_at=timezone.now())
        for user in users:
            if user.date_joined in self.passwords:
                user.password = self.passwords[user.date_joined]
            elif user.has_perm(USE_THE_MIND):
                user.is_active = False
            user.save()
