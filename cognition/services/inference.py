"""Inference: from unread thoughts to proposals, in batches that can stop and resume anywhere."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError

from cognition.domain.ports import Excerpt, Extractor
from cognition.extraction.stated import StatedExtractor
from cognition.models import Run, Thought
from cognition.queries.backlog import backlog
from cognition.queries.ledger import unread
from cognition.queries.modes import mode_named
from cognition.services.admission import Admission, release_held
from cognition.services.ledger import record_failure, record_read
from cognition.services.recall import recall_waiting
from cognition.services.runs import Watcher, running
from cognition.services.vectors import embed_thoughts, reembed_rules
from mindbase.actors import Actor
from mindbase.locks import Lock, holding
from semantics.errors import ModelUnavailable

BATCH = 32

logger = logging.getLogger(__name__)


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
    with running(Run.Kind.INFER, actor, mode=lens.name, watcher=watcher) as progress:
        reembed_rules()
        progress.contradiction_ids += [opened.pk for opened in recall_waiting()]
        extractor = StatedExtractor()
        _read_stated(extractor, Admission(extractor, lens, progress), limit)
        embed_thoughts(limit=limit)
        released = release_held(lens)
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
    read = []
    for thought in batch:
        with isolating(admission, thought):
            [candidates] = extractor.extract([Excerpt(thought.content, tuple(thought.headings))])
            admission.admit(thought, candidates)
            read.append(thought)
        admission.progress.advance()
    record_read(extractor, read)


@contextmanager
def isolating(admission: Admission, thought: Thought) -> Iterator[None]:
    """Keep one thought's failure from blocking the rest. An outage is no thought's fault."""
    try:
        yield
    except (ModelUnavailable, OperationalError, InterfaceError, OSError):
        raise
    except Exception as error:
        logger.info("Reading thought %s failed", thought.pk, exc_info=True)
        record_failure(admission.reader, thought, f"{type(error).__name__}: {error}")
        admission.progress.fail(f"Thought {thought.pk} could not be read ({type(error).__name__}).")
