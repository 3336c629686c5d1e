class ModelUnavailable(Exception):
    """A model cannot be used now. The message is one sentence that a person can act on."""


class CallFailed(ModelUnavailable):
    """The server took the question and then hung or broke, so the question may be the cause."""
