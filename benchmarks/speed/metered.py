"""Runs a `mind` command, then prints the seconds that it spent in ONNX Runtime's forward passes."""

from typing import Any
from unittest.mock import patch

from onnxruntime import InferenceSession

from benchmarks.speed.timing import timed
from mindsite import cli


def main() -> None:
    passes, run = [], InferenceSession.run

    def metered(*arguments: Any) -> Any:
        seconds, output = timed(lambda: run(*arguments))
        passes.append(seconds)
        return output

    with patch.object(InferenceSession, "run", metered):
        cli.main()
    print(sum(passes))


if __name__ == "__main__":
    main()
