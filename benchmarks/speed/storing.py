"""Storing and indexing notes. The product also reads each from its file, and parses it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

from benchmarks.speed import corpus
from benchmarks.speed.minds import write_notes
from benchmarks.speed.race import OURS, ROUNDS, Contender, Peers, batches, race
from benchmarks.speed.report import Row, faster
from benchmarks.speed.seeding import OWNER
from benchmarks.speed.timing import Timed, timed_each
from cognition.models import ThoughtVector
from cognition.notes.ingest import ingest
from cognition.recall.vectors import embed_thoughts

WARM_UP = 20
ONE_IN = {"chromadb": 1, "mem0": 5, "Engrama": 5}
"""The two that write a note at a time get a share of the notes, and their time is scaled up."""


def measure(peers: Peers, folder: Path, count: int) -> Iterator[Row]:
    notes = corpus.notes(WARM_UP + count)

    def ours(calls: Sequence[list[str]]) -> Timed:
        return timed_each(_store, [write_notes(folder / uuid4().hex, call) for call in calls])

    with ExitStack() as stack:
        contenders: dict[str, Contender] = {OURS: ours}
        for name, step in ONE_IN.items():
            peer = stack.enter_context(peers.started(f"with_{name.lower()}", folder))
            contenders[name] = _sampling(peer("store"), step)
        outcomes = race(contenders, [notes[:WARM_UP], *batches(notes[WARM_UP:], count // ROUNDS)])
    seconds = {name: outcome.total * ONE_IN.get(name, 1) for name, outcome in outcomes.items()}
    also = f"{ThoughtVector.objects.count() - WARM_UP:,} thoughts with a vector"
    yield faster(f"store and index {count:,} notes", seconds, target=2, also=also)


def _store(folder: Path) -> None:
    ingest(actor=OWNER, paths=[folder])
    embed_thoughts()


def _sampling(peer: Contender, step: int) -> Contender:
    return lambda calls: peer([notes[::step] for notes in calls])
