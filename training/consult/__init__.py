"""Trains the reader that consult, check and the track record share. See docs/quality/consult.md."""
