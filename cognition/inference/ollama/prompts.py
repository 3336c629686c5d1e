"""The prompts, and text cut to fit beside them."""

import hashlib
from dataclasses import dataclass
from typing import Any

from mindbase.language.lists import read_lists
from semantics.errors import gettext_noop

TEXTS = read_lists(__package__, "prompts")
UNUSABLE = gettext_noop("The answer was unusable.")


@dataclass(frozen=True)
class Prompt:
    """What stays the same from call to call, which Ollama therefore reads only once."""

    version: str
    instructions: str
    schema: dict[str, Any] | None = None
    examples: tuple[tuple[str, str], ...] = ()


def version_of(name: str, *parts: object) -> str:
    return f"{name}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"


def json_prompt(
    name: str, instructions: str, *examples: tuple[str, str], **properties: dict[str, Any]
) -> Prompt:
    """The schema is flat: Ollama follows `$ref` unreliably."""
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return Prompt(version_of(name, instructions, schema, *examples), instructions, schema, examples)


def clip(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
