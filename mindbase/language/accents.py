"""Text without its accents."""

import re
import unicodedata

ACCENTS = re.compile(r"[\u0300-\u036f]+")
LATIN_ACCENTS = re.compile(rf"(?<=[a-zA-Z]){ACCENTS.pattern}")


def unaccent(text: str, *, every_script: bool = False) -> str:
    """Outside the Latin script a mark often makes another letter, as in й, so it stays."""
    if text.isascii():
        return text
    accents = ACCENTS if every_script else LATIN_ACCENTS
    return unicodedata.normalize("NFC", accents.sub("", unicodedata.normalize("NFD", text)))


def plain(text: str) -> str:
    """For finding a word however it was typed: ligatures and wide letters come apart too."""
    return unaccent(unicodedata.normalize("NFKC", text), every_script=True)
