"""Inference: from unread thoughts to proposals, in batches that can stop and resume anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cognition.domain.ports import Extractor
from cognition.inference.admission import Admission, release_held
from cognition.inference.backlog import backlog
from cognition.inference.classification import classify_pending
from cognition.inference.episodes import keep_episodes
from cognition.inference.language_model import chosen, remember_environment
from cognition.inference.ledger import isolating, record_read, unread
from cognition.inference.ollama.stages import Pass
from cognition.inference.read_ahead import ReadAhead
from cognition.inference.reader import Reader
from cognition.models import Evidence, Run, Thought
from cognition.recall.comparing import recall_waiting
from cognition.rules.modes import mode_named
from cognition.rules.runs import Watcher, running
from cognition.search.index import THOUGHTS, encoder
from cognition.search.indexing import index_waiting
from cognition.search.vectors import embed_thoughts, reembed_rules
from cognition.track_record.tracking import find_occasions
from mindbase.actors import Actor
from mindbase.locks import Lock, holding

BATCH = 128
"""Enough for most texts to meet others of their length, with which they are read sooner."""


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
        # First, since it is quick and makes a fresh import searchable.
        embed_thoughts(limit=limit)
        extractor = Reader()
        _read(extractor, Admission(extractor, lens, progress), limit)
        index_waiting(limit=limit)
        if model := chosen():
            Pass(model, lens, progress).run(limit)
        released = release_held(lens)
        find_occasions(bounded=limit is not None)
        classify_pending()
    return Inference(
        progress.run, progress.rule_ids, progress.contradiction_ids, released, backlog()
    )


def _read(extractor: Extractor, admission: Admission, limit: int | None) -> None:
    """Overlapping runs take turns by the batch, so thoughts are read once and in order."""
    waiting = unread(extractor)[:limit].count()
    admission.progress.expect(waiting)
    last_id = 0
    with ReadAhead(extractor) as ahead:
        while waiting > 0:
            with holding(Lock.INFERENCE):
                queue = unread(extractor).filter(pk__gt=last_id).select_related("project")
                thoughts = list(queue[: min(2 * BATCH, waiting)])
                if not (batch := thoughts[:BATCH]):
                    return
                ahead.turn_to(batch, following=thoughts[BATCH:])
                with _indexing_if_idle(ahead, batch if thoughts[BATCH:] else []):
                    _read_batch(ahead, admission, batch)
            last_id, waiting = batch[-1].pk, waiting - len(batch)


@contextmanager
def _indexing_if_idle(ahead: ReadAhead, batch: list[Thought]) -> Iterator[None]:
    """Admission leaves a core idle. What this does not get done is left to `index_waiting`."""
    parts = THOUGHTS.parts_lacking([thought.pk for thought in batch])
    vectors = ahead.when_idle(lambda: encoder().encode([part.text for _, part in parts]))
    yield
    if parts and not vectors.cancel() and not vectors.exception():
        THOUGHTS.store(parts, vectors.result())


def _read_batch(ahead: ReadAhead, admission: Admission, batch: list[Thought]) -> None:
    quoted = set(Evidence.objects.filter(thought__in=batch).values_list("thought", flat=True))
    admission = admission.expecting(ahead.candidates_of(t for t in batch if t.pk not in quoted))
    read = {}
    for thought in batch:
        with isolating(admission.extractor, thought, admission.progress):
            # Most thoughts give nothing, and have no earlier reading to withdraw.
            if (extraction := ahead.extraction_of(thought)).candidates or thought.pk in quoted:
                admission.admit(thought, extraction.candidates)
            read[thought] = extraction
        admission.progress.advance()
    keep_episodes(read)
    record_read(admission.extractor, read)
