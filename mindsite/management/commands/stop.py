from typing import Any

from django.conf import settings

from cognition.notes.staging import discard_unconfirmed
from mindbase.commands import MindCommand


class Command(MindCommand):
    help = "Stop the private PostgreSQL cluster and Ollama. Each starts again when it is needed."

    def handle(self, *args: Any, **options: Any) -> None:
        discard_unconfirmed()
        if settings.PRIVATE_OLLAMA.stop():
            self.stdout.write("The private Ollama has stopped.")
        if settings.CLUSTER is None:
            self.stdout.write("DATABASE_URL is set, so there is no private cluster to stop.")
        elif settings.CLUSTER.stop():
            self.stdout.write("The private cluster has stopped.")
        else:
            self.stdout.write("The private cluster was not running.")
