from argparse import ArgumentParser
from typing import Any

from mindbase.commands import MindCommand
from mindsite.access.credentials import find_account
from mindsite.access.grants import set_grant


class Command(MindCommand):
    help = "Let another account read, change, export and erase the mind."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="NAME", help="an account made in the admin")
        parser.add_argument("--revoke", action="store_true", help="take it back")

    def handle(self, *args: Any, **options: Any) -> None:
        user = find_account(username=options["user"])
        set_grant(user=user, granted=not options["revoke"])
        self.say(f"{user} may {'not ' if options['revoke'] else ''}use the mind.")
