"""Opens a graph with the settings that suit this processor."""

import os
from pathlib import Path

import numpy as np
import onnxruntime

from semantics.catalogue import ModelSpec

PROVIDERS = ["CPUExecutionProvider"]


def open_session(spec: ModelSpec) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads()
    # Spinning threads would take the processor from PostgreSQL and the web server.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if _byte_products_overflow(spec.probe_file):
        # The exact kernel runs at half the speed, so it is kept for where it is needed.
        options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(spec.graph_file, options, providers=PROVIDERS)


def _threads() -> int:
    """Zero leaves the choice to ONNX Runtime: one thread for each core."""
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    return int(chosen) if chosen.isdecimal() else 0


def _byte_products_overflow(probe: Path) -> bool:
    """x86 processors without VNNI add pairs of byte products in 16 bits, and clip the sum."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokens = np.full((32, 32), 255, dtype=np.uint8)
    weights = np.full((32, 32), 127, dtype=np.int8)
    session = onnxruntime.InferenceSession(probe, options, providers=PROVIDERS)
    [product] = session.run(None, {"tokens": tokens, "weights": weights})
    return not np.array_equal(product, tokens.astype(int) @ weights)
