"""Text to tokens."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from semantics.catalogue import ModelSpec
from semantics.vocabulary import Vocabulary

CHARACTERS_PER_TOKEN = 32
"""Text is cut to this many characters per token that is read, to bound the tokenizer's work."""
AT_ONCE = 256


class Tokenized(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]
    """In characters."""


class Tokens:
    def __init__(self, spec: ModelSpec) -> None:
        self._limit = spec.max_tokens * CHARACTERS_PER_TOKEN
        self._vocabulary = Vocabulary(spec)
        self._tokenizer = Tokenizer.from_file(str(spec.tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(spec.max_tokens)
        self._lock = threading.Lock()

    def encode(self, inputs: Sequence[Sequence[str]]) -> list[Tokenized]:
        """Each input is one text or a pair, and is cut to the model's length."""
        parts = (inputs[start : start + AT_ONCE] for start in range(0, len(inputs), AT_ONCE))
        return [each for part in parts for each in self._encode(part)]

    def _encode(self, inputs: Sequence[Sequence[str]]) -> list[Tokenized]:
        cut = [[self._cut(text) for text in texts] for texts in inputs]
        with self._lock:
            words = {word for texts in cut for text in texts for word in self._words(text)}
            self._tokenizer.model, ids = self._vocabulary.model_for(words)
            encodings = [
                self._tokenizer.encode(first, next(iter(rest), None)) for first, *rest in cut
            ]
        return [Tokenized([ids.get(pk, pk) for pk in each.ids], each.offsets) for each in encodings]

    def _cut(self, text: str) -> str:
        return text[: self._limit].encode(errors="replace").decode()

    def _words(self, text: str) -> list[str]:
        normalised = self._tokenizer.normalizer.normalize_str(text)
        return [word for word, _ in self._tokenizer.pre_tokenizer.pre_tokenize_str(normalised)]
