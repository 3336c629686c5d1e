"""Runs a `mind` command, then prints the seconds that it spent in ONNX Runtime's forward passes."""

import time
from collections.abc import Iterable
from typing import Any
from unittest.mock import patch

from onnxruntime import InferenceSession

from mindsite import cli


def main() -> None:
    passes, run = [], InferenceSession.run

    def metered(*arguments: Any) -> Any:
        began = time.perf_counter()
        output = run(*arguments)
        passes.append((began, time.perf_counter()))
        return output

    with patch.object(InferenceSession, "run", metered):
        cli.main()
    print(covered(passes))


def covered(spans: Iterable[tuple[float, float]]) -> float:
    """Passes on two threads may overlap, and that time counts once."""
    total = reached = 0.0
    for start, end in sorted(spans):
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


if __name__ == "__main__":
    main()
