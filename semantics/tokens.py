"""Text to tokens.

Half of each vocabulary is for other scripts, and costs over 100 MB and a quarter of a second to
load. A text in Latin script can match none of that half, so a tokenizer without it gives the same
tokens, and the whole vocabulary is loaded only when some text needs it.
"""

import json
import re
from functools import cache
from pathlib import Path

from tokenizers import Encoding, Tokenizer

from semantics.catalogue import ModelSpec

OTHER_SCRIPT = re.compile(r"[^\W\x00-\u024f\u0370-\u03ff]")
"""Greek counts as Latin here, because its letters turn up as symbols in ordinary notes."""
CHARACTERS_PER_TOKEN = 32
"""Text is cut to this many characters per token that is read, to bound the tokenizer's work."""


class Tokens:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._latin = _load(spec.latin_tokenizer_file, spec.max_tokens)

    def encode(self, first: str, second: str | None = None) -> Encoding:
        """One text or a pair, cut to the model's length. Offsets count characters."""
        limit = self._spec.max_tokens * CHARACTERS_PER_TOKEN
        texts = [first] if second is None else [first, second]
        cut = [text[:limit].encode(errors="replace").decode() for text in texts]
        tokenizer = self._latin
        if any(OTHER_SCRIPT.search(tokenizer.normalizer.normalize_str(text)) for text in cut):
            tokenizer = _load(self._spec.tokenizer_file, self._spec.max_tokens)
        return tokenizer.encode(cut[0], None if second is None else cut[1])


def latin_only(published: bytes) -> bytes:
    """A tokenizer file without the pieces of other scripts, in which the rest keep their ids."""
    tokenizer = json.loads(published)
    model, is_other = tokenizer["model"], OTHER_SCRIPT.search
    if "merges" in model:
        model["vocab"] = {piece: n for piece, n in model["vocab"].items() if not is_other(piece)}
        model["merges"] = [pair for pair in model["merges"] if not is_other("".join(pair))]
    else:
        # Here a piece's id is its place in the list.
        model["vocab"] = [["ж" if is_other(piece) else piece, n] for piece, n in model["vocab"]]
    return json.dumps(tokenizer, ensure_ascii=False).encode()


@cache
def _load(file: Path, max_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer
