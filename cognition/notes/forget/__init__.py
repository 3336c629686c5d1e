"""Erasing thoughts from every place that their text went."""

from collections.abc import Collection, Sequence

from django.conf import settings
from django.utils.translation import gettext as _

from cognition.domain.phrases import Phrases
from cognition.domain.rules import Review
from cognition.models import PendingScrub, Source
from cognition.notes.forget.erasing import erase
from cognition.notes.forget.everywhere import erase_mentions, keep_labels_out
from cognition.notes.forget.reach import Reach, Request, reach_of
from cognition.notes.forget.tombstones import leave_tombstones
from cognition.notes.scrubbing import scrub
from cognition.notes.staging import discard_uploads
from mindbase.actors import Actor
from mindbase.audit import acting
from mindbase.locks import Lock, holding
from mindbase.refusals import Missing, Refusal, Stale, require_owner

__all__ = ["Reach", "erase_private", "forget", "out_of_reach"]


def forget(
    *,
    actor: Actor,
    thought_ids: Collection[int] = (),
    source_ids: Collection[int] = (),
    containing: Sequence[str] = (),
    keep_rules: Collection[int] = (),
    erase_rules: Collection[int] = (),
    everywhere: bool = False,
    dry_run: bool = False,
    seal: str = "",
) -> Reach:
    """Erase for good, and keep it from being imported again.

    A rule that rests on it alone goes too, unless it is in `keep_rules`. One that was worded
    from it but has other evidence stays, unless it is in `erase_rules`. With the `seal` of a
    preview, nothing is erased unless that preview still holds.
    """
    require_owner(actor)
    request = Request(thought_ids, source_ids, Phrases.of(containing), everywhere)
    if not all(request.phrases.each):
        raise Refusal(_("Name at least one word to forget."), field="containing")
    if not (thought_ids or source_ids or containing):
        raise Refusal(_("Name a thought or a source to forget."), field="thoughts")
    if dry_run:
        return _found(request).choosing(keep_rules, erase_rules)
    # An import or a batch of inference that has already read the text would write it back.
    with holding(Lock.IMPORT), holding(Lock.INFERENCE), acting(actor, "forget") as act:
        reach = _found(request).choosing(keep_rules, erase_rules)
        if seal and seal != reach.seal:
            raise Stale(_("The mind has changed since the preview. Nothing was erased."))
        leave_tombstones(reach)
        erase(act, reach)
        Source.objects.filter(pk__in=source_ids).update(forgotten=True)
        if everywhere and request.phrases:
            keep_labels_out(reach.mentions, request.phrases)
            erase_mentions(act, request.phrases)
    discard_uploads()
    scrub()
    return reach


def _found(request: Request) -> Reach:
    reach = reach_of(request)
    if reach.thoughts or reach.sources or (request.everywhere and reach.mentions.found):
        return reach
    if reach.mentions.found:
        message = _("No thought holds those words, but other places do. Forget them everywhere.")
    elif longer := ", ".join(sorted(reach.mentions.longer_words)[:10]):
        message = _("No thought holds those words. Longer ones are: %(words)s.") % {"words": longer}
    else:
        message = _("No thought holds those words.")
    raise Missing(message, field="containing")


def out_of_reach(*, erased: bool) -> str:
    """Where the text may still be after an erasure, be it done or only previewed."""
    sentences = [_("Your own notes, and earlier backups and exports, still hold it.")]
    if not settings.CLUSTER:
        sentences.append(_("So may the files, logs and backups of your database server."))
    elif erased and PendingScrub.objects.exists():
        sentences.append(
            _("So do the database's files, which were busy; the next import clears them.")
        )
    return " ".join(sentences)


def erase_private(*, actor: Actor, source_ids: Collection[int]) -> int:
    """Take out notes that were marked private, and give the number of their thoughts.

    The rules that the owner approved keep their wording, and are no longer shared. Without the
    mark, a note comes in anew. Call it holding the locks that `forget` holds, and `scrub` after.
    """
    sources = Source.objects.filter(pk__in=source_ids, forgotten=False)
    with acting(actor, "forget") as act:
        reach = reach_of(Request(source_ids=list(sources.values_list("pk", flat=True))))
        rules = reach.resting + reach.sharing
        approved = [rule for rule in rules if rule.review == Review.APPROVED]
        act.change_all([rule.lineage for rule in approved], shared=False)
        erase(act, reach.choosing([rule.pk for rule in approved], [rule.pk for rule in rules]))
        sources.update(gone=True, digest="", slot="", name="", key="")
    return sum(not thought.gone for thought in reach.thoughts)
