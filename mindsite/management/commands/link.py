from argparse import ArgumentParser
from typing import Any

from mindbase.commands import MindCommand
from mindsite.access.credentials import OWNER, find_account
from mindsite.access.grants import require_grant
from mindsite.access.links import issue_link


class Command(MindCommand):
    help = "Print a new one-time sign-in link for the running lab."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--user", default=OWNER, help="the account (%(default)s)")

    def handle(self, *args: Any, **options: Any) -> None:
        user = find_account(username=options["user"])
        require_grant(user)
        self.stdout.write(issue_link(user=user))
