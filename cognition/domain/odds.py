"""Chances as log odds, in which signs add up."""

from math import log, tanh

LEAST_DOUBT = 0.001


def probability(odds: float) -> float:
    """From log odds."""
    return (1 + tanh(odds / 2)) / 2


def log_odds(chance: float) -> float:
    return log(max(chance, LEAST_DOUBT) / max(1 - chance, LEAST_DOUBT))
