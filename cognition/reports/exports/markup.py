"""A person's words inside Markdown that we write."""

import re
from collections.abc import Sequence

from cognition.models import Heuristic

SPECIAL = re.compile(r"[\\`*\[\]<>#|~$]|(?<![^\W_])_|_(?![^\W_])|(?<==)=|(?<=%)%|&(?=\w+;)|^[-+]")
LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def literal(text: str) -> str:
    """One line that shows as it was written: it starts no link, heading, list or HTML."""
    return LIST_NUMBER.sub(r"\1\\\2", SPECIAL.sub(r"\\\g<0>", " ".join(text.split())))


def wording(rule: Heuristic, keywords: Sequence[str] = ("If", "Then", "Because")) -> str:
    """An export's keywords are in English, as the rest of it is."""
    when, then, because = map(str.upper, keywords)
    parts = {
        when: rule.condition,
        then if rule.condition else "": rule.action,
        because: rule.rationale,
    }
    return " ".join(f"{word} {literal(text)}".strip() for word, text in parts.items() if text)
