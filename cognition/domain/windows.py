"""Cutting a text between its sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mindbase.language.sentences import sentence_ends

LONGEST = 500
"""The most characters of a sentence, or of a rule, that are read at once."""
PIECE = re.compile(rf"\S(?:.{{0,{LONGEST}}}\S)?(?!\S)|\S{{1,{LONGEST}}}", re.DOTALL)
"""A sentence, or as much of a longer one as is read at once."""


def spans(text: str, size: int) -> Iterator[tuple[int, int]]:
    """The places of runs of whole sentences, each of about `size` characters."""
    start = end = 0
    bounds = pairwise([0, *sentence_ends(text), len(text)])
    for sentence in (piece for bound in bounds for piece in PIECE.finditer(text, *bound)):
        if end and sentence.end() - start > size:
            yield start, end
            start = sentence.start()
        end = sentence.end()
    if end:
        yield start, end


def windows(text: str, size: int) -> Iterator[str]:
    """Those runs, exactly as the text has them."""
    return (text[start:end].strip() for start, end in spans(text, size))
