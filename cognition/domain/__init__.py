"""Every decision the mind makes, in the standard library only."""
