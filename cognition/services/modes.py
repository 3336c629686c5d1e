"""Choosing the current mode, and editing modes."""

from cognition.models import Mode
from cognition.models.modes import SETTINGS
from cognition.queries.modes import mode_named
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.refusals import require_owner


def set_mode(*, actor: Actor, name: str) -> Receipt[Mode]:
    require_owner(actor)
    with acting(actor, "mode") as act:
        chosen = mode_named(name)
        if chosen.current:
            return Receipt(chosen, None)
        act.change(mode_named(), current=False)
        act.change(chosen, current=True)
        return Receipt(chosen, act.id)


def save_mode(*, actor: Actor, mode: Mode) -> None:
    """Store a new mode, or the edited settings of a known one."""
    require_owner(actor)
    with acting(actor, "configure") as act:
        if mode.pk:
            settings = {name: getattr(mode, name) for name in SETTINGS}
            act.change(Mode.objects.get(pk=mode.pk), **settings)
        else:
            act.create(mode)
