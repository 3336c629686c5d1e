"""The owner's answers to discoveries and to likely duplicates."""

import re
from uuid import UUID

from django.utils.translation import gettext as _

from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.refusals import Missing, require_owner
from taxonomy.discovery.findings import Discovery
from taxonomy.domain.sight import Sight
from taxonomy.models import Node, Verdict
from taxonomy.models.verdicts import DUPLICATE
from taxonomy.queries.discoveries import find_discoveries, show
from taxonomy.services.links import add_link

_SUBJECT = re.compile(r"[a-z_]+-([0-9]{1,18})(?:-[0-9]+)*")


def answer_discovery(*, actor: Actor, discovery_id: str, accepted: bool) -> UUID:
    """Either way it does not come back. Accepting confirms its path and makes its link."""
    require_owner(actor)
    with acting(actor, "accept_discovery" if accepted else "dismiss_discovery") as act:
        found = _waiting(discovery_id)
        if accepted:
            [shown] = show([found])
            for step in filter(None, [*shown.path, shown.proposal]):
                if not step.confirmed:
                    add_link(
                        actor=actor, node=step.source, relation=step.relation, target=step.target
                    )
        kind, subject, via = found.question
        act.create(Verdict(kind=kind, subject_id=subject, other_id=via, accepted=accepted))
        return act.id


def keep_apart(*, actor: Actor, a: Node, b: Node) -> None:
    """Take two terms off the queue of likely duplicates."""
    require_owner(actor)
    with acting(actor, "keep_apart") as act:
        act.create(Verdict(kind=DUPLICATE, subject_id=a.pk, other_id=b.pk, accepted=False))


def _waiting(discovery_id: str) -> Discovery:
    match = _SUBJECT.fullmatch(discovery_id)
    kind, about = discovery_id.partition("-")[0], int(match[1]) if match else None
    # A narrower sight may have shown another path.
    for sight in Sight if about else ():
        for found in find_discoveries({"kind": kind}, about=about, sight=sight):
            if found.id == discovery_id:
                return found
    raise Missing(_("That discovery was already answered, or no longer holds."))
