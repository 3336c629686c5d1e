"""Tunes the search encoder."""
