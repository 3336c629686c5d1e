"""The adapter with which the default language model words lessons."""
