"""Applying the mind to a situation or a draft. Start at `asking` or `check`."""
