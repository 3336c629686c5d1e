"""Reads the tidy situations from which the search encoder and the rule judge learn."""
