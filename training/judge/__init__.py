"""Teaches the rule judge how a text, or another rule, stands to a rule."""
