"""Accounts, sign-in links, passwords and API tokens."""
