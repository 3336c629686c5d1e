"""Discoveries, worked out over columns of links with no database."""
