"""Thoughts that are typed or posted."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from cognition.domain.thoughts import (
    CONTENT_LIMIT,
    LABEL_LIMIT,
    MOST_TAGS,
    TAG_LIMIT,
    Voice,
    digest_of,
)
from cognition.models import Thought
from cognition.rules.derived import refresh_evidence
from mindbase.actors import Actor
from mindbase.audit import Receipt, acting
from mindbase.refusals import Missing, Refusal, require_owner
from mindbase.text import clean_text
from taxonomy.services.vocabulary import project_named


def add_thought(
    *,
    actor: Actor,
    content: str,
    source: str = "",
    timestamp: datetime | None = None,
    tags: Sequence[str] = (),
    project: str = "",
) -> Receipt[Thought]:
    """Only stores. Without a timestamp it was written now; an agent's waits for the owner."""
    content = clean_text(content, field="content", limit=CONTENT_LIMIT)
    source = clean_text(source, field="source", limit=LABEL_LIMIT, required=False)
    if len(tags) > MOST_TAGS:
        raise Refusal(
            _("A thought takes at most %(most)d tags.") % {"most": MOST_TAGS}, field="tags"
        )
    tags = list(dict.fromkeys(clean_text(tag, field="tags", limit=TAG_LIMIT) for tag in tags))
    with acting(actor, "add") as act:
        thought = Thought(
            content=content,
            digest=digest_of(content),
            source=source,
            timestamp=timestamp or act.at,
            tags=tags,
            project=project_named(actor=actor, name=project) if project.strip() else None,
            voice=Voice.AGENT if actor.is_agent else Voice.OWNER,
            created_at=act.at,
        )
        return Receipt(act.create(thought), act.id, created=True)


def review_thought(*, actor: Actor, thought_id: int, confirm: bool) -> Receipt[Thought]:
    """Adopt what an agent added, so that inference reads it, or set it aside."""
    require_owner(actor)
    with acting(actor, "confirm" if confirm else "dismiss") as act:
        thought = Thought.objects.filter(pk=thought_id, voice=Voice.AGENT, erased=False).first()
        if thought is None:
            raise Missing(_("No agent added a thought %(id)s.") % {"id": thought_id})
        changed = act.change(thought, confirmed=confirm, gone=not confirm)
        refresh_evidence(actor=actor, thought_ids=[thought_id])
        return Receipt(thought, act.id if changed else None)
