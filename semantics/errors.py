def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue, in code that runs without Django."""
    return message


class ModelUnavailable(Exception):
    """A model cannot be used now. The message is one sentence that a person can act on.

    Its template and values are kept, so that a page can say it in the reader's language.
    """

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values if values else template)
        self.template, self.values = template, values


class CallFailed(ModelUnavailable):
    """The server took the question and then hung or broke, so the question may be the cause."""
