"""The entry point of `mind` and `manage.py`. It opens the mind before a command runs."""

import io
import os
import signal
import sys
import warnings
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, ManagementUtility, get_commands, load_command_class
from django.db import OperationalError

from cognition.notes.staging import discard_expired
from mindsite import __version__
from mindsite.errors import CannotOpen
from mindsite.outages import outage

OWN_APPS = {"cognition", "mindbase", "mindsite", "taxonomy"}

NEED_NO_MIND = {
    *("doctor", "prepare", "stop"),
    *("check", "collectstatic", "compilemessages", "diffsettings", "findstatic"),
    *("makemessages", "makemigrations", "spectacular", "test"),
}
OPEN_IT_THEMSELVES = {"mcp"}
NEVER_CREATE = {"backup", "digest", "export", "forget", "infer"}
MANAGE_THE_SCHEMA = {"dbshell", "migrate", "showmigrations", "sqlmigrate"}


class Launcher(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        run = command.execute

        # `execute` follows the parsing, so neither --help nor a mistyped option creates a mind.
        def open_and_run(*args: Any, **options: Any) -> Any:
            _open_for(subcommand)
            return run(*args, **options)

        command.execute = open_and_run  # type: ignore[method-assign]
        return command

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        own = sorted((name, app) for name, app in get_commands().items() if app in OWN_APPS)
        lines = [f"  {name:<16}{load_command_class(app, name).help}" for name, app in own]
        more = "`mind help COMMAND` gives the options. `mind help --commands` adds Django's own."
        return "\n".join(["Usage: mind COMMAND [options]", "", *lines, "", more])


def _open_for(command: str) -> None:
    from mindsite import opening

    if command in MANAGE_THE_SCHEMA:
        opening.reach_database()
    elif command not in NEED_NO_MIND | OPEN_IT_THEMSELVES:
        opening.open_mind(create=command not in NEVER_CREATE)
        discard_expired()


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A note may hold characters that this terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "mindsite.settings"
    # makemigrations warns when no database is running, though it needs none.
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    try:
        # Read now, because Django would report a wrong setting as an unknown command.
        _ = settings.DATABASES
        Launcher().execute()
        sys.stdout.flush()
    except (CannotOpen, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader has left, as `head` does.
        _drop_output()
        sys.exit(128 + signal.SIGPIPE)
    except (OperationalError, OSError) as error:
        if not (sentence := outage(error)):
            raise
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        sys.exit(sentence)


def _drop_output() -> None:
    """Python flushes once more on its way out, and would report that failure too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
