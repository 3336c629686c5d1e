"""Finding the text or the JSON in a language model's answer."""

import re
from collections.abc import Mapping
from typing import Any

from semantics.ollama import Answer

LONGEST = 20_000
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL)


def spoken(answer: Answer) -> str:
    """Without its thinking."""
    return storable(THINKING.sub("", answer.text[:LONGEST]))


def json_values(answer: Answer) -> list[Any]:
    """The objects and lists in an answer, repaired. Of a cut one, only what was finished."""
    from json_repair import repair_json

    text = spoken(answer)
    opening = re.search(r"[{\[]", text)
    if opening is None:
        return []
    # Repair would close a half-written string, and pass "never lend" off as a whole action.
    end = text.rfind("}") if answer.cut else max(text.rfind("}"), text.rfind("]"))
    try:
        found = repair_json(text[opening.start() : end + 1], return_objects=True)
    except (ValueError, RecursionError):
        return []
    if found == []:
        return [{}] if re.fullmatch(r"\[\s*\]", text[opening.start() : end + 1]) else []
    return [value for value in (found if isinstance(found, list) else [found]) if value]


def storable(value: object) -> str:
    """A value as text that a database accepts; empty when it is no text."""
    return UNSTORABLE.sub("", value).strip() if isinstance(value, str) else ""


def text_in(record: Mapping[str, Any], key: str) -> str:
    return storable(record.get(key))
