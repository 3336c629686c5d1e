"""Whether an extracted rule is the labelled one.

Condition and action must each share most of their words with the label, and keep its sense:
a dropped "not", "unless" or "before" makes another rule out of nearly the same words.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence

from benchmarks.quality.cases import BUNDLED, Case
from benchmarks.quality.metrics import Counts
from cognition.domain.rules import Wording
from mindbase.language.accents import plain

MINIMUM_OVERLAP = 0.7

_WORDS = tomllib.loads((BUNDLED / "matching.toml").read_text(encoding="utf-8"))


def labelled_rules(note: Case) -> list[Wording]:
    return [Wording(rule["condition"], rule["action"]) for rule in note["rules"]]


def count_matches(expected: Sequence[Wording], found: Sequence[Wording]) -> Counts:
    """Score one note. A labelled rule matches once, so a repeat is a false alarm."""
    missed = list(expected)
    for wording in found:
        if match := next((label for label in missed if same_rule(label, wording)), None):
            missed.remove(match)
    hits = len(expected) - len(missed)
    return Counts(hits, false_alarms=len(found) - hits, misses=len(missed))


def same_rule(expected: Wording, found: Wording) -> bool:
    return _same_part(expected.condition, found.condition) and _same_part(
        expected.action, found.action
    )


def _same_part(expected: str, found: str) -> bool:
    ours, theirs = _words(expected), _words(found)
    shared = (ours & theirs).total()
    overlaps = 2 * shared >= MINIMUM_OVERLAP * (ours.total() + theirs.total())
    return overlaps and _senses(ours) == _senses(theirs)


def _words(text: str) -> Counter[str]:
    words = re.findall(r"\w+", re.sub("['’]", "", plain(text).casefold()))
    return Counter(word for word in words if word not in _WORDS["ignored"])


def _senses(words: Counter[str]) -> set[str]:
    return {sense for sense, markers in _WORDS["senses"].items() if words.keys() & markers}
