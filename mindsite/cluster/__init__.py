"""The private PostgreSQL cluster. Settings import this package, so it does without Django."""
