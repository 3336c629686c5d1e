from typing import Any

from mindbase.commands import MindCommand
from semantics.prepare import prepare_models


class Command(MindCommand):
    help = "Download and prepare the models now, instead of on first use."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_models()
