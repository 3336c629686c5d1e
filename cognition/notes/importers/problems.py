"""Why a file, or a part of one, was not read."""

from typing import Self


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogue. The service translates it when it reports."""
    return message


class Problem(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values
        self.line: int | None = None

    def on_line(self, line: int) -> Self:
        self.line = line
        return self


class NotNotes(Problem):
    """Sound, but something else: no fault in a folder, where such files are common."""
