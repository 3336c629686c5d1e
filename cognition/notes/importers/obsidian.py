"""The files that a vault's own settings exclude."""

import json
import re
from collections.abc import Callable
from pathlib import PurePath

from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.text import tidy

SETTINGS = ".obsidian/app.json"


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
