"""The base of every `mind` command."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from semantics.errors import ModelUnavailable

from mindbase.refusals import Refusal


class MindCommand(BaseCommand):
    """Ends with one sentence and a non-zero status when a service refuses."""

    # The checks import every view and admin, which a command has no use for.
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refusal, ModelUnavailable) as error:
            raise CommandError(str(error)) from error
