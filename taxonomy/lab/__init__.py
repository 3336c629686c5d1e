"""The lab's pages on facets, entities and discoveries."""
