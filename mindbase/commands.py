"""The base of every `mind` command."""

import json
import re
from collections.abc import Mapping
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder

from mindbase.refusals import Refusal
from semantics.errors import ModelUnavailable

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class MindCommand(BaseCommand):
    """Ends with one sentence and a non-zero status when a service refuses."""

    # The checks import every view and admin, which a command has no use for.
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refusal, ModelUnavailable) as error:
            raise CommandError(str(error)) from error

    def say(self, line: str = "") -> None:
        """Print a line that may hold a person's text, which must not steer the terminal."""
        self.stdout.write(CONTROL.sub("\ufffd", line))

    def say_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data, indent=2, ensure_ascii=False, cls=DjangoJSONEncoder))

    def checked(self, serializer: Any, given: Mapping[str, Any]) -> dict[str, Any]:
        """Options, read by the serializer that reads the same input in the API."""
        reader = serializer(
            data={name: value for name, value in given.items() if value is not None}
        )
        if not reader.is_valid():
            raise CommandError(" ".join(_complaints(reader.errors)))
        return dict(reader.validated_data)


def _complaints(errors: Mapping[Any, Any]) -> list[str]:
    return [
        f"{name}: {' '.join(_complaints(found) if isinstance(found, Mapping) else found)}"
        for name, found in errors.items()
    ]
