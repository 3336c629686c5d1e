from argparse import ArgumentParser
from typing import Any

from django.utils.timezone import localdate

from mindbase.commands import MindCommand
from mindsite.access.credentials import OWNER, find_account
from mindsite.access.grants import require_grant
from mindsite.access.tokens import issue_token, revoke_token
from mindsite.models import Scope, Token


class Command(MindCommand):
    help = "Print a new API token, or list or revoke tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--scope", choices=Scope.values, default=Scope.OWNER.value, help="(%(default)s)"
        )
        parser.add_argument("--name", default="", help="what will use it")
        parser.add_argument("--user", default=OWNER, help="the account it acts as (%(default)s)")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--list", action="store_true", help="list the tokens that work")
        instead.add_argument("--revoke", type=int, metavar="ID", help="revoke one, by its id")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["list"]:
            self._list()
        elif options["revoke"] is not None:
            revoke_token(token_id=options["revoke"])
            self.stdout.write(f"Token {options['revoke']} no longer works.")
        else:
            user = find_account(username=options["user"])
            require_grant(user)
            self.stdout.write(issue_token(user=user, scope=options["scope"], name=options["name"]))

    def _list(self) -> None:
        for token in Token.objects.filter(revoked_at=None).select_related("user"):
            used = f"last used {localdate(token.used_at)}" if token.used_at else "never used"
            self.say(f"{token.id}\t{token.scope}\t{token.user}\t{used}\t{token}")
