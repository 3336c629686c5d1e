from mindbase.refusals import Refusal


class CannotOpen(Refusal):
    """The mind's database cannot be used now. The message says why, and what to do."""

    status = 503


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]


def database_failure(error: BaseException) -> str:
    return f"The database failed ({first_line(error)}); `mind doctor` shows its state."
