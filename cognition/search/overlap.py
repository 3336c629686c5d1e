"""The rare words that a situation shares with a rule. They carry names, which vectors blur."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import log
from typing import Any

from django.db.models import QuerySet

from cognition.models.folding import Folded
from mindbase.language.accents import unaccent
from taxonomy.domain.phrases import listed

WORDING = ("condition", "action", "rationale")
RULE_COLUMNS = (*WORDING, "topic")
"""Those of the index."""

WORD = re.compile(r"[^\W_]{3,}")
STEM_LETTERS = 5
MOST_STEMS = 48
HALF = 2.0
"""This many words that no other rule has make an overlap of one half."""
USUAL_STEMS = 8


@cache
def _function_words() -> frozenset[str]:
    return frozenset(map(unaccent, listed("function")))


def stems(text: str) -> list[str]:
    """The starts of its words, which plurals, tenses and Spanish or English cognates share."""
    words = (w for w in WORD.findall(unaccent(text).lower()) if w not in _function_words())
    singular = (word.removesuffix("s") if len(word) > 3 else word for word in words)
    return list(dict.fromkeys(word[:STEM_LETTERS] for word in singular))


def stems_sought(text: str) -> list[str]:
    return stems(text)[:MOST_STEMS]


def any_of(wanted: Sequence[str]) -> str:
    """Stems hold only letters and digits. In PostgreSQL, \\m is the start of a word."""
    return rf"\m({'|'.join(wanted)})"


def holding_any(rows: QuerySet[Any], wanted: Sequence[str], columns: Sequence[str]) -> Any:
    """The rows with one of the stems, their text aliased as `folded`."""
    folded = rows.alias(folded=Folded(*columns))
    return folded.filter(folded__regex=any_of(wanted)) if wanted else folded.none()


def overlaps(wanted: list[str], texts: Mapping[int, str], among: int) -> dict[int, float]:
    """As BM25, brought into 0..1. `texts` must hold every rule, of `among`, with a wanted stem."""
    own = {key: stems(text) for key, text in texts.items()}
    shared = {key: [stem for stem in found if stem in wanted] for key, found in own.items()}
    counts = Counter(stem for found in shared.values() for stem in found)
    rarity = {stem: log((among + 1) / count) / log(among + 1) for stem, count in counts.items()}
    weights = {
        key: sum(rarity[stem] for stem in found) / (0.7 + 0.3 * len(own[key]) / USUAL_STEMS)
        for key, found in shared.items()
        if found
    }
    return {key: round(weight / (weight + HALF), 3) for key, weight in weights.items()}
