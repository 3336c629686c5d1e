"""Erasing thoughts from every place that their text went."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from cognition.domain.rules import Review
from cognition.domain.thoughts import digest_of
from cognition.models import Forgotten, Source
from cognition.notes.forget.erasing import erase
from cognition.notes.forget.reach import Reach, lead_in_of, reach_of
from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.locks import Lock, holding
from mindbase.refusals import Refusal, require_owner

__all__ = ["Reach", "erase_private", "forget", "reach_of"]


def forget(
    *,
    actor: Actor,
    thought_ids: Collection[int] = (),
    source_ids: Collection[int] = (),
    keep_rules: Collection[int] = (),
    erase_rules: Collection[int] = (),
    everywhere: bool = False,
    dry_run: bool = False,
) -> Reach:
    """Erase for good, and keep it from being imported again.

    A rule that rests on it alone goes too, unless it is in `keep_rules`. One that was worded
    from it but has other evidence stays, unless it is in `erase_rules`.
    """
    require_owner(actor)
    if not thought_ids and not source_ids:
        raise Refusal(_("Name a thought or a source to forget."), field="thoughts")
    if dry_run:
        return reach_of(thought_ids, source_ids, everywhere).choosing(keep_rules, erase_rules)
    # An import or a batch of inference that has already read the text would write it back.
    with holding(Lock.IMPORT), holding(Lock.INFERENCE), acting(actor, "forget") as act:
        reach = reach_of(thought_ids, source_ids, everywhere).choosing(keep_rules, erase_rules)
        _leave_tombstones(reach)
        erase(act, reach)
        Source.objects.filter(pk__in=source_ids).update(forgotten=True)
    return reach


def _leave_tombstones(reach: Reach) -> None:
    marks = {
        (digest_of(text), thought.note_id)
        for thought in reach.thoughts
        for text in (thought.content, lead_in_of(thought, reach.headings))
        if text
    }
    Forgotten.objects.bulk_create(
        (Forgotten(digest=digest, source_id=source) for digest, source in marks), batch_size=1000
    )


def erase_private(*, actor: Actor, sources: Sequence[Source]) -> int:
    """Take out notes that were marked private, and give the number of their thoughts.

    The rules that the owner approved keep their wording. Without the mark, a note comes in anew.
    Call it holding the locks that `forget` holds.
    """
    ids = [source.pk for source in sources if not source.forgotten]
    with acting(actor, "forget") as act:
        reach = reach_of((), ids, everywhere=False)
        approved = [rule.pk for rule in reach.resting if rule.review == Review.APPROVED]
        unreviewed = [rule.pk for rule in reach.sharing if rule.review == Review.PENDING]
        erase(act, reach.choosing(approved, unreviewed))
        Source.objects.filter(pk__in=ids).update(gone=True, digest="", slot="", name="", key="")
    return sum(not thought.gone for thought in reach.thoughts)
