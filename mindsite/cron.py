"""A crontab line for `infer`. Cron gives a job none of the shell's environment."""

import os
import re
import shlex
from pathlib import Path

from django.conf import settings

from mindsite.folders import make_private
from mindsite.processes import mind_command

SCHEDULE = "0 * * * *"
CARRIED = (
    *("DATABASE_URL", "HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT"),
    *("MIND_OLLAMA_TIMEOUT", "MIND_TIME_ZONE", "TZ", "OMP_NUM_THREADS"),
)
"""Not the language model or its address: in the line they would outlast `mind ollama --off`."""
HOLDS_PASSWORD = re.compile(r"password=|://[^/]*:[^/]*@", re.IGNORECASE)


def crontab_line() -> str:
    """Where the settings hold a password, this writes them to a private file for the line."""
    assignments = [f"{name}={shlex.quote(value)}" for name, value in _variables().items()]
    if any(HOLDS_PASSWORD.search(assignment) for assignment in assignments):
        assignments = [".", shlex.quote(str(_write_privately(assignments))), "&&"]
    command = " ".join([*assignments, shlex.join(mind_command("infer"))])
    # To cron, a bare percent sign ends the command.
    return f"{SCHEDULE} " + command.replace("%", r"\%")


def _variables() -> dict[str, str]:
    found = {"MIND_HOME": str(settings.MIND_HOME)}
    if cache := os.environ.get("MIND_CACHE"):
        found["MIND_CACHE"] = str(Path(cache).expanduser().resolve())
    for name, value in os.environ.items():
        if value and (name in CARRIED or (name.startswith("PG") and not settings.CLUSTER)):
            found[name] = value
    return found


def _write_privately(assignments: list[str]) -> Path:
    path = make_private(settings.MIND_HOME) / "cron.env"
    path.touch(mode=0o600)
    path.write_text("".join(f"export {assignment}\n" for assignment in assignments))
    return path
