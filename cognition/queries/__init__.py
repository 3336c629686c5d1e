"""Reads. Nothing here changes the mind."""
