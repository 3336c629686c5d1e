"""Opens a graph with the settings that suit this processor."""

import os
from pathlib import Path

import numpy as np
import onnxruntime

from semantics.catalogue import ModelSpec

PROVIDERS = ["CPUExecutionProvider"]


def open_session(spec: ModelSpec) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(spec.graph_file, _options(spec), providers=PROVIDERS)


def pack(graph: bytes, spec: ModelSpec, saved_as: Path) -> None:
    """Save a graph with its weights in a file apart, laid out as this processor multiplies them.

    ONNX Runtime maps such weights, so all processes share one copy. On another processor it lays
    them out again in memory.
    """
    options = _options(spec)
    # The highest level would tie the saved graph to this processor.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(saved_as)
    entry = options.add_session_config_entry
    entry("session.optimized_model_external_initializers_file_name", spec.weights_file.name)
    entry("session.save_external_prepacked_constant_initializers", "1")
    # A process may have the old file mapped, and would crash if that were written over.
    spec.weights_file.unlink(missing_ok=True)
    try:
        onnxruntime.InferenceSession(graph, options, providers=PROVIDERS)
        # Opened again, since a full disk may have cut the weights short unannounced.
        onnxruntime.InferenceSession(saved_as, _options(spec), providers=PROVIDERS)
    except Exception as error:  # ONNX Runtime's errors share no narrower type.
        spec.weights_file.unlink(missing_ok=True)
        raise OSError(f"its weights were not written: {type(error).__name__}") from error
    with spec.weights_file.open("rb") as weights:
        os.fsync(weights.fileno())


def _options(spec: ModelSpec) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    # Each model's arena would keep 30 MB for good.
    options.enable_cpu_mem_arena = False
    options.intra_op_num_threads = threads() // lanes()
    # Spinning threads would take the processor from PostgreSQL and the web server.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if _byte_products_overflow(spec.probe_file):
        # The exact kernel runs at half the speed, so it is kept for where it is needed.
        options.add_session_config_entry("session.x64quantprecision", "1")
    return options


def threads() -> int:
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    return (int(chosen) if chosen.isdecimal() else 0) or os.cpu_count() or 1


def lanes() -> int:
    """Two batches, each on half the threads, are done sooner than one after the other on all."""
    return min(2, threads())


def _byte_products_overflow(probe: Path) -> bool:
    """x86 processors without VNNI add pairs of byte products in 16 bits, and clip the sum."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokens = np.full((32, 32), 255, dtype=np.uint8)
    weights = np.full((32, 32), 127, dtype=np.int8)
    session = onnxruntime.InferenceSession(probe, options, providers=PROVIDERS)
    [product] = session.run(None, {"tokens": tokens, "weights": weights})
    return not np.array_equal(product, tokens.astype(int) @ weights)
