class ModelUnavailable(Exception):
    """A model cannot be used now. The message is one sentence that a person can act on."""
