"""Settings, addresses, sign-in, the private PostgreSQL cluster and the launcher."""

__version__ = "0.4.0"
