import os
import subprocess
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.db import connection

from cognition.inference.language_model import remember_environment
from mindbase.actors import COMMAND_LINE
from mindbase.commands import MindCommand
from mindsite.access.credentials import OWNER, find_account
from mindsite.access.links import LINK_MINUTES, issue_link
from mindsite.models import Installation
from mindsite.processes import end_cleanly_on_signals, mind_command, running_worker
from mindsite.web.server import add_port_option, listen, serve
from semantics.prepare import models_ready


class Command(MindCommand):
    help = "Open the lab: the web server and a worker, on this machine only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port_option(parser)
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *args: Any, **options: Any) -> None:
        end_cleanly_on_signals()
        with suppress(KeyboardInterrupt), listen(options["port"]) as listener:
            # In a child, so that the memory which it takes is given back.
            if not models_ready() and subprocess.run(mind_command("prepare")).returncode:
                self.stderr.write("The lab opens all the same, and keeps what you write in it.")
            remember_environment(COMMAND_LINE)
            Installation.objects.update(lab_port=listener.getsockname()[1])
            with running_worker():
                self._invite(browser=not options["no_browser"])
                serve(listener)

    def _invite(self, *, browser: bool) -> None:
        owner = find_account(username=OWNER)
        self.stdout.write(
            f"The lab is open; Ctrl-C closes it. This link signs you in once, within "
            f"{LINK_MINUTES} minutes, and `mind link` prints another:\n{issue_link(user=owner)}"
        )
        self.stdout.flush()
        if browser and _has_screen():
            # Some browsers do not return until they are closed.
            link = issue_link(user=owner)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        connection.close()


def _has_screen() -> bool:
    """Without one, `webbrowser` would hand the terminal to a text browser."""
    return sys.platform == "darwin" or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}
    )
