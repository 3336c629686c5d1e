"""The properties at the top of a note: YAML, TOML, or Logseq's `key:: value` lines."""

import re
import tomllib

import yaml

from cognition.notes.importers import limits
from cognition.notes.importers.inline import PROPERTY
from cognition.notes.importers.problems import Problem, gettext_noop
from cognition.notes.importers.words import Fields

OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
KEY_AND_VALUE = re.compile(r"^[ \t]*([\w][\w -]{0,40})[:=]+(.*)$", re.MULTILINE)


def split(text: str) -> tuple[Fields, str]:
    """A note's properties, and the rest of its text."""
    values, body = _fenced(text)
    return Fields(_page_properties(body) | values), body


def _fenced(text: str) -> tuple[dict[str, object], str]:
    opening = OPENING.match(text)
    if not opening:
        return {}, text
    rest = text[opening.end() :]
    closing = re.search(rf"^(?:{re.escape(opening[1])}|\.\.\.)[ \t]*$", rest, re.MULTILINE)
    if not closing:
        return {}, text
    block, body = rest[: closing.start()], rest[closing.end() :]
    if len(block) > limits.FRONT_MATTER_CHARACTERS:
        message = gettext_noop("Its front matter is longer than %(limit)d characters.")
        raise Problem(message, limit=limits.FRONT_MATTER_CHARACTERS)
    if (values := _parse(block, opening[1])) is not None:
        return values, body
    if not KEY_AND_VALUE.match(block):
        # Prose between two horizontal rules.
        return {}, text
    prose = [
        line for line in block.split("\n") if line[:1].isalnum() and not KEY_AND_VALUE.match(line)
    ]
    values = {key: value.strip(" \"'") for key, value in KEY_AND_VALUE.findall(block)}
    return values, "\n".join([*prose, body])


def _parse(block: str, fence: str) -> dict[str, object] | None:
    try:
        if fence == "+++":
            return {
                k: v if isinstance(v, list) else str(v) for k, v in tomllib.loads(block).items()
            }
        # The base loader leaves every value as written: `no` and `2024-13-45` stay text.
        values = yaml.load(block, Loader=yaml.BaseLoader) or {}
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        return None
    return values if isinstance(values, dict) else None


def _page_properties(body: str) -> dict[str, object]:
    values: dict[str, object] = {}
    for line in body.lstrip().removeprefix("- ").split("\n", 50)[:50]:
        if not (match := PROPERTY.match(line)):
            break
        values[match[1]] = match[2] or ""
    return values
