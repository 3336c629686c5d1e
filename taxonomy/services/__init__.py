"""One function for each way the taxonomy changes."""
