"""Rules whose conditions differ in a number: after 30 days, and after 60."""

import re
import tomllib
from functools import cache
from pathlib import Path

from cognition.domain.rules import Wording

TERM = re.compile(r"\b\d+(?:[.,:]\d+)*|[^\W\d]+")


def at_the_threshold_of(rule: Wording, other: Wording) -> Wording | None:
    """The rule with the other's number, if their conditions differ in just one."""
    ours, theirs = _numbers(rule.condition), _numbers(other.condition)
    own, new = ours.keys() - theirs.keys(), theirs.keys() - ours.keys()
    if len(own) != 1 or len(new) != 1:
        return None
    start, end = ours[own.pop()].span()
    number = theirs[new.pop()][0]
    return Wording(rule.condition[:start] + number + rule.condition[end:], rule.action)


def _numbers(text: str) -> dict[str, re.Match[str]]:
    """By their digits, so that 1,000 and 1.000 are one number."""
    return {
        digits: term
        for term in TERM.finditer(text)
        if (digits := _spelt().get(term[0].casefold()) or re.sub(r"\D", "", term[0]))
    }


@cache
def _spelt() -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {word: digits for digits, words in listed.items() for word in words}
