"""The taxonomy over HTTP."""
