#!/usr/bin/env python3
"""The `mind` command, from a checkout."""

import os
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    # After `make run`, this works without activating the environment that it made.
    if sys.prefix == sys.base_prefix and (VENV / "installed").exists():
        python = str(VENV / "bin" / "python")
        os.execv(python, [python, *sys.argv])

    from mindsite.cli import main

    main()
