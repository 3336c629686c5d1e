"""Thoughts, heuristics and their lineage, contradictions and modes."""
