"""Adapters for the models that both apps use. Nothing here knows Django."""

DIMENSIONS = 384
