"""A person's words inside Markdown that we write."""

import re

from cognition.models import Heuristic

SPECIAL = re.compile(r"[\\`*\[\]<>#|~$]|(?<![^\W_])_|_(?![^\W_])|(?<==)=|(?<=%)%|&(?=\w+;)|^[-+]")
LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def literal(text: str) -> str:
    """One line that shows as it was written: it starts no link, heading, list or HTML."""
    return LIST_NUMBER.sub(r"\1\\\2", SPECIAL.sub(r"\\\g<0>", " ".join(text.split())))


def wording(rule: Heuristic) -> str:
    parts = {
        "IF": rule.condition,
        "THEN" if rule.condition else "": rule.action,
        "BECAUSE": rule.rationale,
    }
    return " ".join(f"{word} {literal(text)}".strip() for word, text in parts.items() if text)
