"""The commands that write the learnt files. docs/training.md lists them."""

import zlib
from pathlib import Path

DATA = Path(__file__).with_name("data")


def is_held_back(name: str) -> bool:
    """An eighth of the judge's data is never trained on. Its calibration comes from that."""
    return zlib.crc32(name.encode()) % 8 == 0
