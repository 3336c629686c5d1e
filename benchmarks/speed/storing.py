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
from benchmarks.speed.timing import Timed, timed, timed_each
from cognition.models import Thought
from cognition.notes.ingest import ingest
from cognition.search.index import THOUGHTS
from cognition.search.indexing import index_waiting
from cognition.search.matches import search_thoughts
from cognition.search.vectors import embed_thoughts
from semantics.catalogue import ENCODER, SEARCH_ENCODER

WARM_UP = 4
SMALL = "chromadb with the small encoder"
PEERS = {
    "chromadb": ("with_chromadb", SEARCH_ENCODER),
    "mem0": ("with_mem0", SEARCH_ENCODER),
    "Engrama": ("with_engrama", SEARCH_ENCODER),
    SMALL: ("with_chromadb", ENCODER),
}
ONE_AT_A_TIME = {"mem0", "Engrama"}
SLOWER = 5
"""Those get so many times fewer notes."""
PEER_BATCH = 32


def measure(peers: Peers, folder: Path, count: int, one_in: int) -> Iterator[Row]:
    """Each round stores a share of the notes, and its time is scaled up to all of them."""
    notes = corpus.notes(WARM_UP + count)

    def ours(calls: Sequence[list[str]]) -> Timed:
        return timed_each(_store, [write_notes(folder / uuid4().hex, call) for call in calls])

    with ExitStack() as stack:
        contenders: dict[str, Contender] = {OURS: ours}
        for name, (module, encoder) in PEERS.items():
            (home := folder / uuid4().hex).mkdir()
            peer = stack.enter_context(peers.started(module, home, encoder))
            run, step = (1, SLOWER * one_in) if name in ONE_AT_A_TIME else (PEER_BATCH, one_in)
            contenders[name] = _sampling(peer("store"), run, step)
        outcomes = race(contenders, [notes[:WARM_UP], *batches(notes[WARM_UP:], count // ROUNDS)])
    seconds = {name: [ROUNDS * each for each in o.seconds] for name, o in outcomes.items()}
    searchable = {
        OURS: [ROUNDS * each for each in outcomes[OURS].results],
        SMALL: seconds.pop(SMALL),
    }
    yield faster(f"import {count:,} notes and answer a search", searchable, target=2)
    also = f"{THOUGHTS.current().count() - WARM_UP:,} search vectors"
    yield faster(f"store and index {count:,} notes", seconds, target=4, also=also)


def _store(folder: Path) -> float:
    """Gives the seconds until a search was answered."""
    searchable, _ = timed(lambda: _import_and_search(folder))
    index_waiting()
    return searchable


def _import_and_search(folder: Path) -> None:
    ingest(actor=OWNER, paths=[folder])
    embed_thoughts()
    list(search_thoughts(Thought.objects.present(), "a client asks for a discount")[:10])


def _sampling(peer: Contender, run: int, step: int) -> Contender:
    """Runs of equally long notes, which need no more padding than all would. Scaled by length."""

    def sampled(notes: list[str]) -> tuple[float, None]:
        runs = batches(sorted(notes, key=len), run)
        sample = [note for each in runs[min(step, len(runs)) // 2 :: step] for note in each]
        [(seconds, _)] = peer([sample])
        return seconds * sum(map(len, notes)) / sum(map(len, sample)), None

    return lambda calls: list(map(sampled, calls))
