"""Teaches the judge how two rules stand to each other. Run `python -m training.pairs`."""
