"""Cutting a text between its sentences."""

import re
from collections.abc import Iterator

LONGEST = 500
"""The most characters of a sentence, or of a rule, that are read at once."""
SENTENCE = re.compile(
    rf"\S.{{0,{LONGEST}}}?(?:[.!?](?=\s)|$)|\S.{{0,{LONGEST}}}(?=\s)|\S{{1,{LONGEST}}}", re.M
)


def spans(text: str, size: int) -> Iterator[tuple[int, int]]:
    """The places of runs of whole sentences, each of about `size` characters."""
    start = end = 0
    for sentence in SENTENCE.finditer(text):
        if end and sentence.end() - start > size:
            yield start, end
            start = sentence.start()
        end = sentence.end()
    if end:
        yield start, end


def windows(text: str, size: int) -> Iterator[str]:
    """Those runs, exactly as the text has them."""
    return (text[start:end].strip() for start, end in spans(text, size))
