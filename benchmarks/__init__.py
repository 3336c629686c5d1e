"""Measurements of the product: how well it judges, and how fast it runs."""
