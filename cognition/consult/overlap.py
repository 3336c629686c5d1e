"""The rare words that a situation shares with a rule. They carry names, which vectors blur."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import log

from taxonomy.domain.names import unaccent
from taxonomy.domain.phrases import listed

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
