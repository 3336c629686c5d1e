"""Which models are used, and where their prepared files are kept."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

DELTAS = Path(__file__).with_name("deltas")
GRAPH_VERSION = 2
"""Raise it when the same weights would give another graph, so that cached ones are rebuilt."""


def cache_folder() -> Path:
    chosen = os.environ.get("MIND_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("synthetic-mind") / "models"


@dataclass(frozen=True)
class ModelSpec:
    name: str
    repository: str
    revision: str
    architecture: Literal["bert", "deberta", "modernbert"]
    max_tokens: int
    delta: Path | None = None
    """An .npz of changes to the published weights; see `semantics.weights.Weights`."""
    token_layers: int | None = None
    """Stop after this many layers and give a vector for each token."""

    @cached_property
    def variant(self) -> str:
        digest = hashlib.sha256(self.delta.read_bytes()).hexdigest()[:12] if self.delta else "stock"
        depth = f"-{self.token_layers}-layers" if self.token_layers else ""
        return f"{digest}{depth}-v{GRAPH_VERSION}"

    @property
    def identity(self) -> str:
        return f"{self.repository}@{self.revision[:12]}/{self.variant}"

    @property
    def folder(self) -> Path:
        """Variants of a model share this folder, and the tokenizer and embeddings in it."""
        return cache_folder() / f"{self.repository.replace('/', '--')}-{self.revision[:12]}"

    @property
    def tokenizer_file(self) -> Path:
        return self.folder / "tokenizer-bare.json"

    @property
    def pieces_file(self) -> Path:
        return self.folder / "pieces.trie"

    @property
    def entries_file(self) -> Path:
        return self.folder / "entries.trie"

    @property
    def embeddings_file(self) -> Path:
        return self.folder / "embeddings-bytes.npy"

    @property
    def probe_file(self) -> Path:
        return self.folder / "probe.onnx"

    @property
    def graph_file(self) -> Path:
        return self.folder / f"{self.variant}-{self.max_tokens}.packed.onnx"

    @property
    def weights_file(self) -> Path:
        return self.graph_file.with_suffix(".weights")

    @property
    def files(self) -> tuple[Path, ...]:
        tokenizer = (self.tokenizer_file, self.pieces_file, self.entries_file)
        network = (self.embeddings_file, self.probe_file, self.weights_file, self.graph_file)
        return (*tokenizer, *network)

    def is_ready(self) -> bool:
        return all(os.access(file, os.R_OK) for file in self.files)


ENCODER = ModelSpec(
    name="encoder",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    architecture="bert",
    max_tokens=128,
)

SEARCH_ENCODER = ModelSpec(
    name="search encoder",
    repository="ibm-granite/granite-embedding-311m-multilingual-r2",
    revision="44399559930365213510b1ee2eb15ded83374f0e",
    architecture="modernbert",
    max_tokens=320,
    delta=DELTAS / "search.npz",
)
"""Puts a question near the rules and passages that answer it."""

JUDGE = ModelSpec(
    name="judge",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    architecture="deberta",
    max_tokens=256,
)

READER = replace(JUDGE, name="pattern finder", token_layers=9)
"""The judge's middle layers, which hold the shape of a situation better than its subject."""

TAGGER_DELTA = DELTAS / "tagger.npz"
TAGGER = replace(SEARCH_ENCODER, name="reader", delta=TAGGER_DELTA, token_layers=16)
"""Marks rules and episodes. The layers above these have traded grammar for subject matter."""

RULE_JUDGE = replace(JUDGE, name="rule judge", delta=DELTAS / "rules.npz")
"""Tells whether a text or a rule keeps or breaks a rule, and whether that rule applies."""

MODELS = (ENCODER, SEARCH_ENCODER, JUDGE, READER, TAGGER, RULE_JUDGE)
"""Everything that is prepared ahead of use."""
