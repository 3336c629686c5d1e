"""Modes: their lenses applied in the database, the current one, and editing them."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When
from django.utils.formats import localize
from django.utils.translation import gettext as _

from cognition.domain.modes import ALL, EVERYTHING, Lens, Test
from cognition.models import Mode
from cognition.models.modes import SETTINGS
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.history import rewind
from mindbase.refusals import Refusal, require_owner


def mode_named(name: str | None = None, *, as_of: datetime | None = None) -> Mode:
    """That mode, or without a name the current one."""
    modes = rewind(Mode.objects.all(), as_of)
    for mode in modes:
        if mode.name == name if name else mode.current:
            return mode
    message = _("Unknown mode “%(name)s”. The modes are: %(known)s.")
    known = ", ".join(mode.name for mode in modes)
    raise Refusal(message % {"name": name, "known": known}, field="mode")


def lens_named(name: str | None = None, *, as_of: datetime | None = None) -> Lens:
    """The lens of a read, which may also be `all`."""
    return EVERYTHING if name == ALL else mode_named(name, as_of=as_of).lens


def passing(tests: Iterable[Test], *, through: str = "") -> Q:
    """The rules that pass the tests; `through` is the path to them, such as `a__`."""
    return Q(*((f"{through}{test.attribute}__{test.comparison}", test.bound) for test in tests))


def ranked(rules: QuerySet[Any], lens: Lens, *, tie_break: str = "-id") -> QuerySet[Any]:
    boosted = Case(When(type__in=lens.boosted_types, then=1.0), default=0.0)
    rank = lens.weigh(F("confidence"), F("utility"), boosted)
    ordered: QuerySet[Any] = rules.alias(rank=rank).order_by("-rank", tie_break)
    return ordered


def reason_hidden(test: Test) -> str:
    """Why a rule that fails this test is hidden, in words."""
    reasons = {
        ("held", "exact"): _("It is held: the mode of its run did not admit it."),
        ("type", "in"): _("The mode suppresses its type."),
        ("confidence", "gt"): _("Its confidence is not above %(bound)s."),
        ("confidence", "gte"): _("Its confidence is below %(bound)s."),
        ("utility", "gt"): _("Its utility is not above %(bound)s."),
        ("utility", "gte"): _("Its utility is below %(bound)s."),
    }
    return reasons[test.attribute, test.comparison] % {"bound": localize(test.bound)}


def hidden_by(lens: Lens) -> list[tuple[Test, Q]]:
    """Each of the lens's tests, with the rules for which it is the first to fail."""
    tests = lens.visibility
    return [(test, passing(tests[:n]) & ~passing([test])) for n, test in enumerate(tests)]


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
