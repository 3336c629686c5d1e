"""The prompts, and text cut to fit beside them."""

import hashlib
import textwrap
from dataclasses import dataclass
from typing import Any

from mindbase.language.lists import read_lists

_DATA = read_lists(__package__, "prompts")
LANGUAGES = {"en": "English", "es": "Spanish"}


@dataclass(frozen=True)
class Prompt:
    name: str
    schema: dict[str, Any]

    @property
    def instructions(self) -> str:
        return str(_DATA[self.name]["instructions"])

    @property
    def version(self) -> str:
        digest = hashlib.sha256(f"{self.instructions}{self.schema}".encode()).hexdigest()
        return f"{self.name}-{digest[:8]}"


def record_of(**properties: dict[str, Any]) -> dict[str, Any]:
    """An object's schema, written out in place: Ollama follows `$ref` unreliably."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def clip(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def pieces(text: str, size: int) -> list[str]:
    """The text in stretches of at most `size` bytes, broken between words."""
    if len(text.encode()) <= size:
        return [text]
    widest = max(len(character.encode()) for character in set(text))
    return textwrap.wrap(text, size // widest, expand_tabs=False, replace_whitespace=False)
