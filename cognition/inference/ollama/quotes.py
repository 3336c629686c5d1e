"""Checking a model's quote against the text that it claims to quote."""

import re

from mindbase.language.accents import plain

FEWEST_WORDS = 2
WORD = re.compile(r"\w+")


def locate(quote: str, text: str) -> str:
    """The text's own words for a quote, or nothing. Case, accents and punctuation may differ."""
    wanted = WORD.findall(plain(quote).casefold())
    if len(wanted) < FEWEST_WORDS:
        return ""
    words = list(WORD.finditer(text))
    bare = [plain(word[0]).casefold() for word in words]
    for start, word in enumerate(bare):
        if word == wanted[0] and bare[start : start + len(wanted)] == wanted:
            found = text[words[start].start() : words[start + len(wanted) - 1].end()]
            return quote.strip() if found in quote and quote.strip() in text else found
    return ""
