#!/usr/bin/env python
"""The `mind` command, from a checkout."""

from mindsite.cli import main

if __name__ == "__main__":
    main()
