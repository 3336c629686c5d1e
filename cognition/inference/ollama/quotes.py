"""Checking a model's quote against the text that it claims to quote."""

import re
import unicodedata

FEWEST_WORDS = 2
WORD = re.compile(r"\w+")


def locate(quote: str, text: str) -> str:
    """The text's own words for a quote, or nothing. Case, accents and punctuation may differ."""
    wanted = [_plain(word) for word in WORD.findall(unicodedata.normalize("NFC", quote))]
    if len(wanted) < FEWEST_WORDS:
        return ""
    words = list(WORD.finditer(text))
    plain = [_plain(word[0]) for word in words]
    for start, word in enumerate(plain):
        if word == wanted[0] and plain[start : start + len(wanted)] == wanted:
            found = text[words[start].start() : words[start + len(wanted) - 1].end()]
            return quote.strip() if found in quote and quote.strip() in text else found
    return ""


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
