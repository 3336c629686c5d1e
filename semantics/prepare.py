"""Downloads a model on first use and turns it into the files that ONNX Runtime loads."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from semantics.catalogue import MODELS, ModelSpec, cache_folder
from semantics.errors import ModelUnavailable, gettext_noop


def models_ready() -> bool:
    return all(spec.is_ready() for spec in MODELS)


def prepare_models() -> None:
    for spec in MODELS:
        prepare(spec)


def prepare(spec: ModelSpec) -> None:
    """Touches neither the network nor the lock once the model is ready."""
    if spec.is_ready():
        return
    from filelock import FileLock

    try:
        spec.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(spec.folder / "lock"):
            if not spec.is_ready():
                _build(spec)
    except OSError as error:
        message = gettext_noop(
            "The %(model)s could not be saved in %(folder)s (%(cause)s); "
            "make room there, or set MIND_CACHE to another folder."
        )
        cause = error.strerror or error
        raise ModelUnavailable(
            message, model=spec.name, folder=cache_folder(), cause=cause
        ) from error


def _build(spec: ModelSpec) -> None:
    from semantics import bert, deberta, graph, modernbert, session, vocabulary, words
    from semantics.weights import Weights

    if sys.stderr.isatty():
        print(f"Preparing the {spec.name}, once: {spec.repository}", file=sys.stderr)
    weights = Weights(download(spec, "model.safetensors"), spec.delta)
    tokenizer, pieces, entries = vocabulary.split_up(download(spec, "tokenizer.json"))
    builders = {"bert": bert.build, "deberta": deberta.build, "modernbert": modernbert.build}
    build = builders[spec.architecture]
    writers: dict[Path, Callable[[BinaryIO], object]] = {
        spec.tokenizer_file: lambda file: file.write(tokenizer),
        spec.pieces_file: lambda file: file.write(pieces),
        spec.entries_file: lambda file: file.write(entries),
        spec.embeddings_file: lambda file: words.save(weights.word_embeddings(), file),
        spec.probe_file: lambda file: file.write(graph.byte_product()),
        spec.graph_file: lambda file: session.pack(build(weights, spec), spec, Path(file.name)),
    }
    if not spec.weights_file.exists():
        spec.graph_file.unlink(missing_ok=True)
    for path, write in writers.items():
        if not path.exists():
            with _writing(path) as file:
                write(file)


def download(spec: ModelSpec, filename: str) -> Path:
    """One published file, through the Hugging Face cache, with a progress bar on a terminal."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(spec.repository, filename, revision=spec.revision))
    except Exception as error:  # The hub's own errors, its HTTP client's and the disk's.
        message = gettext_noop(
            "The %(model)s (%(repository)s) could not be downloaded (%(cause)s); "
            "check the connection and the free disk space, then retry."
        )
        raise ModelUnavailable(
            message, model=spec.name, repository=spec.repository, cause=type(error).__name__
        ) from error


@contextmanager
def _writing(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole or not at all. The next writer overwrites a killed one's draft."""
    draft = path.with_name("draft")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
