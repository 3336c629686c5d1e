"""Finding and listing rules and thoughts."""
