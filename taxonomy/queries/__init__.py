"""Reads of the taxonomy."""
