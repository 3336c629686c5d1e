"""Six facets over a curated vocabulary, and what they reveal across projects."""
