"""A vault's own settings: what it excludes, its templates and its daily notes."""

import json
import re
from collections.abc import Callable
from functools import reduce
from operator import getitem
from pathlib import Path, PurePath

from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.text import tidy

FOLDER = ".obsidian"
SETTINGS = f"{FOLDER}/app.json"
PERIODIC = "plugins/periodic-notes/data.json"
# Each is a file of settings, and the keys that lead to the value.
TEMPLATE_FOLDERS = (
    ("templates.json", "folder"),
    ("plugins/templater-obsidian/data.json", "templates_folder"),
)
TEMPLATE_FILES = (("daily-notes.json", "template"), (PERIODIC, "daily", "template"))
DAILY_FORMATS = (("daily-notes.json", "format"), (PERIODIC, "daily", "format"))


def exclusions(settings: bytes) -> Callable[[PurePath], bool]:
    """Tests a path from the vault's top. A filter is how a path starts, or a /regex/."""
    try:
        filters = json.loads(settings.strip() or b"{}").get("userIgnoreFilters") or ()
        patterns = [_pattern(tidy(text).strip()) for text in filters if text.strip()]
    except (ValueError, AttributeError, TypeError, re.error) as error:
        message = gettext_noop(
            "The vault's list of excluded files cannot be read (%(detail)s), so its notes stay out."
        )
        raise Problem(message, detail=error) from error
    return lambda path: any(pattern.search(tidy(path.as_posix())) for pattern in patterns)


def _pattern(text: str) -> re.Pattern[str]:
    is_regex = len(text) > 2 and text[0] == text[-1] == "/"
    return re.compile(text[1:-1] if is_regex else f"^{re.escape(text)}", re.IGNORECASE)


def templates(read: Callable[[str], bytes]) -> list[str]:
    """The folders and files that hold a vault's templates, from its top.

    `read` gives a file of the vault by its path.
    """
    folders = [_setting(read, *place) for place in TEMPLATE_FOLDERS]
    files = [_setting(read, *place).removesuffix(".md") for place in TEMPLATE_FILES]
    return [*filter(None, folders), *(f"{name}.md" for name in files if name)]


def daily_format(read: Callable[[str], bytes]) -> str:
    """How the vault names its daily notes, such as DD-MM-YYYY."""
    return next(filter(None, (_setting(read, *place) for place in DAILY_FORMATS)), "")


def on_disk(vault: Path) -> Callable[[str], bytes]:
    return lambda name: (vault / name).read_bytes()


def _setting(read: Callable[[str], bytes], file: str, *keys: str) -> str:
    try:
        value = reduce(getitem, keys, json.loads(read(f"{FOLDER}/{file}")))
    except (OSError, ValueError, KeyError, TypeError):
        return ""
    return tidy(value).strip("/") if isinstance(value, str) else ""
