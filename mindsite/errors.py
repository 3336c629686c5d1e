from mindbase.refusals import Missing, Refusal


class CannotOpen(Refusal):
    """The mind's database cannot be used now. The message says why, and what to do."""

    status = 503


class NoMind(CannotOpen, Missing):
    """None has been created there, and this command is not to create one."""


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
