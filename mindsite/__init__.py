"""Settings, addresses, sign-in, the private PostgreSQL cluster and the launcher."""
