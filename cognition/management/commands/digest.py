from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.utils import translation

from cognition.api.mirror import WeekRequest, WeekSerializer
from cognition.mirror.week import reflect
from cognition.reports.digest import digest
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Print this week's page as Markdown."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "until", nargs="?", metavar="DAY", help="the week's last day; by default, today"
        )
        parser.add_argument(
            "--language", choices=list(dict(settings.LANGUAGES)), default=settings.LANGUAGE_CODE
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        reflection = reflect(**self.checked(WeekRequest, options))
        if options["json"]:
            self.say_json(WeekSerializer(reflection).data)
            return
        with translation.override(language):
            self.say(digest(reflection))
