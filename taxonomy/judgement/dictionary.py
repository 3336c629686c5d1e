"""Whether a word exists, in English or in Spanish."""

from functools import cache

from mindbase.language.accents import unaccent
from taxonomy.domain.names import singulars

LANGUAGES = ("en", "es")


def languages_of(words: list[str]) -> set[str]:
    """The languages that have every one of these words."""
    forms = [{unaccent(word), *singulars(word)} for word in words]
    return {name for name in LANGUAGES if all(each & _dictionary(name) for each in forms)}


def is_word(word: str) -> bool:
    return bool(languages_of([word]))


@cache
def _dictionary(language: str) -> frozenset[str]:
    from spellchecker import SpellChecker

    known = SpellChecker(language=language).word_frequency.dictionary
    return frozenset(map(unaccent, known))
