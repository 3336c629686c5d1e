"""The ways a service says no. Each interface shows the message."""

from django.utils.translation import gettext as _

from mindbase.actors import Actor


class Refusal(Exception):
    """The input is wrong; `field` names the part, where there is one.

    `on_a_page` is for a person at a form, where the message names what only a program needs.
    """

    status = 400

    def __init__(self, message: object, *, field: str = "detail", on_a_page: str = "") -> None:
        super().__init__(str(message))
        self.field = field
        self.on_a_page = on_a_page or str(message)


class Forbidden(Refusal):
    """This actor may not do that."""

    status = 403


class Missing(Refusal):
    """What was named does not exist."""

    status = 404


class Stale(Refusal):
    """The mind has changed since the caller looked."""

    status = 409


class Unavailable(Refusal):
    """A model that the work needs cannot be used now."""

    status = 503


def require_owner(actor: Actor) -> None:
    if actor.is_agent:
        raise Forbidden(_("Only the owner decides that; an agent may not."))
