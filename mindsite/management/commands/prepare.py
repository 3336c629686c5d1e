from typing import Any

from mindbase.commands import MindCommand
from semantics.prepare import prepare_models
from semantics.unused import remove_unused


class Command(MindCommand):
    help = "Download and prepare the models now, and remove those of other releases."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_models()
        if freed := remove_unused():
            self.say(f"Removed {freed // 1024**2:,} MB of models that this release does not use.")
