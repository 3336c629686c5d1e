"""A tokenizer's vocabulary, kept on disk.

Loaded whole, each takes hundreds of megabytes and up to two seconds. A text can only be cut into
pieces that occur in it, so a vocabulary of just those gives the same tokens.
"""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from marisa_trie import RecordTrie, Trie
from tokenizers.models import BPE, Model, Unigram

from semantics.catalogue import ModelSpec

LONGEST_PIECE = 32
REMEMBERED_PIECES = 16_384
RECORD = "<IdB"
BYTES = [f"<0x{byte:02X}>" for byte in range(256)]


class Entry(NamedTuple):
    """A piece's id, with its score or with one of the merges that make it."""

    id: int
    weight: float = 0
    split: int = 0


class Vocabulary:
    def __init__(self, spec: ModelSpec) -> None:
        self._pieces = Trie().mmap(str(spec.pieces_file))
        entries = RecordTrie(RECORD).mmap(str(spec.entries_file))
        self._entries = lru_cache(REMEMBERED_PIECES)(entries.get)
        self._bare = json.loads(spec.tokenizer_file.read_bytes())["model"]

    def model_for(self, words: Iterable[str]) -> tuple[Model, dict[int, int]]:
        """A model that cuts these words as the whole one does, and its ids that differ."""
        ends = {word[at : at + LONGEST_PIECE] for word in words for at in range(len(word))}
        pieces = {piece for end in ends for piece in self._pieces.prefixes(end)}
        return self._merging(pieces) if "merges" in self._bare else self._scoring(pieces)

    def _merging(self, pieces: set[str]) -> tuple[Model, dict[int, int]]:
        ids, merges = {piece: self._bare["vocab"][piece] for piece in BYTES}, []
        for piece in pieces:
            entries = self._entries(piece)
            ids[piece] = entries[0][0]
            merges += [(rank, (piece[:at], piece[at:])) for _, rank, at in entries if at]
        return BPE(ids, [pair for _, pair in sorted(merges)], byte_fallback=True), {}

    def _scoring(self, pieces: set[str]) -> tuple[Model, dict[int, int]]:
        """Here a piece's id is its place in the list, and the marks of a text come first."""
        kept = {piece for piece, _ in self._bare["vocab"]}
        entries = sorted((self._entries(piece)[0], piece) for piece in pieces | kept)
        scores = [(piece, score) for (_, score, _), piece in entries]
        ids = {place: entry[0] for place, (entry, _) in enumerate(entries)}
        return Unigram(scores, self._bare["unk_id"]), ids


def split_up(published: Path) -> tuple[bytes, bytes, bytes]:
    """The tokenizer with only the pieces that it always needs; all its pieces; their entries."""
    tokenizer = json.loads(published.read_bytes())
    entries = (_take_merges if "merges" in tokenizer["model"] else _take_scores)(tokenizer)
    pieces = Trie(piece for piece, _ in entries)
    return json.dumps(tokenizer).encode(), pieces.tobytes(), RecordTrie(RECORD, entries).tobytes()


def _take_merges(tokenizer: dict[str, Any]) -> list[tuple[str, Entry]]:
    model = tokenizer["model"]
    ids, merges = model["vocab"], model["merges"]
    added = {each["content"]: each["id"] for each in tokenizer["added_tokens"]}
    model.update(vocab=added | {piece: ids[piece] for piece in BYTES}, merges=[])
    merged = [(a + b, Entry(ids[a + b], rank, len(a))) for rank, (a, b) in enumerate(merges)]
    whole = ids.keys() - {piece for piece, _ in merged}
    return merged + [(piece, Entry(ids[piece])) for piece in sorted(whole)]


def _take_scores(tokenizer: dict[str, Any]) -> list[tuple[str, Entry]]:
    """The lowest score stays, since it sets the cost of an unknown character."""
    model = tokenizer["model"]
    scores = model["vocab"]
    model["vocab"] = [*scores[: model["unk_id"] + 1], min(scores, key=lambda each: each[1])]
    # They are all marks such as [SEP], which are plain text in a note.
    tokenizer["added_tokens"] = []
    return [(piece, Entry(pk, score)) for pk, (piece, score) in enumerate(scores)]
