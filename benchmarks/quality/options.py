"""What one run of the benchmark was asked for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    data: Path | None = None
    """The folder of public data. Without it, sections measure the bundled sets only."""
    ollama: str | None = None
    """An Ollama model to measure beside the built-in methods."""
    part: str = "test"
    """Which lives and authors: `tuning` to choose anything by, `test` only to report."""
