"""Whether two names that are no variants of each other name one idea."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from mindbase.language.accents import unaccent
from semantics.encoder import get_encoder
from semantics.judge import get_judge
from semantics.weights import Floats
from taxonomy.domain.data import read
from taxonomy.domain.names import same_word, shared_start, spoken, words
from taxonomy.domain.phrases import listed
from taxonomy.judgement.dictionary import languages_of
from taxonomy.judgement.patterns import named_by

LIKELY = 0.5
LISTED = 0.95
"""For two names of one well-known pattern."""
STATEMENTS = {
    "topic": "This is about {}.",
    "expert": "She is an expert in {}, and in nothing else.",
}
"""The judge reads sentences. The second makes a neighbouring idea a contradiction."""
NEAR_SPELLING = 0.7

Pair = tuple[str, str]


def sameness(pairs: Sequence[Pair]) -> list[float]:
    """A probability for each pair. It is only ever a reason to ask the owner."""
    weights = read("sameness")
    logits = (sum(weights[name] * value for name, value in row.items()) for row in signs(pairs))
    return [
        _by_pattern(*pair, otherwise=float(1 / (1 + np.exp(-logit))))
        for pair, logit in zip(pairs, logits, strict=True)
    ]


def _by_pattern(a: str, b: str, *, otherwise: float) -> float:
    """The models cannot see that a `bus factor` is a `single point of failure`."""
    ours, theirs = named_by(a), named_by(b)
    if ours is None or theirs is None:
        return otherwise
    return LISTED if ours == theirs else 0.0


def signs(pairs: Sequence[Pair]) -> list[dict[str, float]]:
    """What the encoder, the judge and the spelling say of each pair."""
    if not pairs:
        return []
    said = [(spoken(a), spoken(b)) for a, b in pairs]
    vectors = get_encoder().encode([name for pair in said for name in pair])
    similarities = (vectors[0::2] * vectors[1::2]).sum(axis=1)
    verdicts = _verdicts(said)
    return [
        {"constant": 1, **{name: float(column[at]) for name, column in verdicts.items()}}
        | _wording(*pair, float(similarities[at]))
        for at, pair in enumerate(said)
    ]


def abbreviates(a: str, b: str) -> bool:
    for short, long in ((words(a), words(b)), (words(b), words(a))):
        for parts in (long, [word for word in long if word not in listed("function")]):
            if len(parts) > 1 and short == ["".join(word[0] for word in parts)]:
                return True
    return False


def _verdicts(pairs: list[Pair]) -> dict[str, Floats]:
    """Each statement is judged in both directions, which give a least and a most."""
    verdicts = {}
    for name, statement in STATEMENTS.items():
        stated = [(statement.format(a), statement.format(b)) for a, b in pairs]
        logits = get_judge().logits(stated + [(b, a) for a, b in stated]).reshape(2, -1, 3)
        entails, neutral, contradicts = logits.transpose(2, 0, 1)
        for verdict, odds in (("entails", entails), ("contradicts", contradicts)):
            verdicts[f"{name}_{verdict}_least"] = (odds - neutral).min(axis=0)
            verdicts[f"{name}_{verdict}_most"] = (odds - neutral).max(axis=0)
    return verdicts


def _wording(a: str, b: str, similarity: float) -> dict[str, float]:
    """Near spelling speaks against two words of one language, and for a typo or a cognate."""
    ours, theirs = _unshared(a, b), _unshared(b, a)
    one, other = unaccent(" ".join(ours)), unaccent(" ".join(theirs))
    spelling = SequenceMatcher(None, one, other).ratio()
    our_languages, their_languages = languages_of(ours), languages_of(theirs)
    contained = not (ours and theirs)
    one_language = not contained and bool(our_languages & their_languages)
    two_languages = bool(our_languages and their_languages) and not (one_language or contained)
    one_unknown = bool(our_languages) != bool(their_languages)
    stem = shared_start(one, other)
    return {
        "similarity": similarity,
        "spelling": spelling,
        "contained": contained,
        "shares_a_word": len(ours) < len(words(a)),
        "abbreviates": abbreviates(a, b),
        "same_stem": stem >= max(3, min(len(one), len(other)) - 2),
        "one_language": one_language,
        "two_languages": two_languages,
        "one_unknown": one_unknown,
        "spelling_in_one_language": spelling * one_language,
        "near_in_one_language": one_language and spelling > NEAR_SPELLING,
        "spelling_with_one_unknown": spelling * one_unknown,
        "similarity_in_two_languages": similarity * two_languages,
    }


def _unshared(name: str, other: str) -> list[str]:
    return [word for word in words(name) if not any(same_word(word, w) for w in words(other))]
