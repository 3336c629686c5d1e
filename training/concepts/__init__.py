"""Fits the two small models of the taxonomy, from the model-written data in `data/concepts`."""
