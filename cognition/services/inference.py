"""Inference: from unread thoughts to proposals, in batches that can stop and resume anywhere."""

from contextlib import suppress
from dataclasses import dataclass

from cognition.domain.ports import Excerpt, Extractor
from cognition.domain.rules import Candidate
from cognition.extraction.implied import ImpliedExtractor
from cognition.extraction.stated import StatedExtractor
from cognition.models import Run, Thought
from cognition.queries.backlog import backlog
from cognition.queries.language_model import chosen
from cognition.queries.ledger import unread
from cognition.queries.modes import mode_named
from cognition.services.admission import Admission, release_held
from cognition.services.classification import classify_pending
from cognition.services.implied import ImpliedPass
from cognition.services.language_model import remember_environment
from cognition.services.ledger import isolating, record_read
from cognition.services.recall import recall_waiting
from cognition.services.runs import Watcher, running
from cognition.services.track_record import find_occasions
from cognition.services.vectors import embed_thoughts, reembed_rules
from mindbase.actors import Actor
from mindbase.locks import Lock, holding

BATCH = 32


@dataclass(frozen=True)
class Inference:
    run: Run
    rule_ids: list[int]
    contradiction_ids: list[int]
    released: int
    remaining: int


def infer(
    *,
    actor: Actor,
    mode: str | None = None,
    limit: int | None = None,
    watcher: Watcher | None = None,
) -> Inference:
    """Read what is unread, at most `limit` thoughts. With nothing to do it loads no model."""
    lens = mode_named(mode).lens
    remember_environment(actor)
    with running(Run.Kind.INFER, actor, mode=lens.name, watcher=watcher) as progress:
        reembed_rules()
        progress.contradiction_ids += [opened.pk for opened in recall_waiting()]
        extractor = StatedExtractor()
        _read_stated(extractor, Admission(extractor, lens, progress), limit)
        embed_thoughts(limit=limit)
        if model := chosen():
            implied = ImpliedExtractor(model)
            ImpliedPass(implied, Admission(implied, lens, progress)).run(limit)
        released = release_held(lens)
        find_occasions(bounded=limit is not None)
        classify_pending()
    return Inference(
        progress.run, progress.rule_ids, progress.contradiction_ids, released, backlog()
    )


def _read_stated(extractor: Extractor, admission: Admission, limit: int | None) -> None:
    """Overlapping runs take turns by the batch, so thoughts are read once and in order."""
    waiting = unread(extractor)[:limit].count()
    admission.progress.expect(waiting)
    last_id = 0
    while waiting > 0:
        with holding(Lock.INFERENCE):
            queue = unread(extractor).filter(pk__gt=last_id).select_related("project")
            batch = list(queue[: min(BATCH, waiting)])
            if not batch:
                return
            _read_batch(extractor, admission, batch)
        last_id, waiting = batch[-1].pk, waiting - len(batch)


def _read_batch(extractor: Extractor, admission: Admission, batch: list[Thought]) -> None:
    extracted: dict[Thought, list[Candidate]] = {}
    # Together they take half the time. If that fails, reading each alone finds the one at fault.
    with suppress(Exception):
        extracted = _extract(extractor, batch)
    read = []
    for thought in batch:
        with isolating(extractor, thought, admission.progress):
            admission.admit(thought, (extracted or _extract(extractor, [thought]))[thought])
            read.append(thought)
        admission.progress.advance()
    record_read(extractor, read)


def _extract(extractor: Extractor, thoughts: list[Thought]) -> dict[Thought, list[Candidate]]:
    excerpts = [Excerpt(thought.content, tuple(thought.headings)) for thought in thoughts]
    return dict(zip(thoughts, extractor.extract(excerpts), strict=True))
