"""Trains the built-in extractor: `python -m training.extractor`."""
