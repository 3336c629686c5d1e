from argparse import ArgumentParser
from typing import Any

from django.db import connection

from mindbase.commands import MindCommand
from mindsite.processes import end_cleanly_on_signals
from mindsite.web.server import add_port_option, listen, serve


class Command(MindCommand):
    help = "Run the web server alone, for a deployment behind a reverse proxy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        end_cleanly_on_signals()
        connection.close()
        with listen(options["port"]) as listener:
            self.stdout.write(f"Serving on http://127.0.0.1:{listener.getsockname()[1]}")
            self.stdout.flush()
            serve(listener)
