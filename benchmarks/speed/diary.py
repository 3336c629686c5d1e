"""Time a whole diary with a language model, beside the release and mem0's `add` with that model.

Those two are slow, so they get a sample of the entries, and a model that is already loaded.
"""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.scratch import scratch_mind
from benchmarks.speed.earlier import EARLIER, Earlier
from benchmarks.speed.race import OURS, Peers
from benchmarks.speed.report import faster, targets
from benchmarks.speed.timing import duration, timed
from labelled.lives import Life
from mindsite.cluster.throwaway import throwaway_home
from semantics.ollama import LanguageModel

WARM_UP = "Walked to the shop."

Rival = Callable[[LanguageModel, Sequence[str], Path], float]
"""Gives its seconds for each note."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.diary", description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--earlier", type=Path, metavar="CHECKOUT", help=f"of release {EARLIER}")
    parser.add_argument("--sample", type=int, default=2, metavar="ENTRIES")
    options = parser.parse_args()
    os.environ["MIND_OLLAMA_MODEL"] = options.model
    rivals: dict[str, Rival] = {"mem0": _mem0}
    if options.earlier:
        rivals[EARLIER] = partial(_earlier, Earlier(options.earlier.resolve()))
    with throwaway_home() as cluster:
        if cluster:
            cluster.start()
        with scratch_mind():
            try:
                life = yardstick.lives(Options(part="tuning"))[0]
                print(measure(life, rivals, options.sample).markdown())
            finally:
                settings.PRIVATE_OLLAMA.stop()


def measure(life: Life, rivals: Mapping[str, Rival], sample: int) -> Table:
    from benchmarks.quality.diaries import write_diary
    from cognition.inference.language_model import configured
    from cognition.inference.pipeline import infer
    from cognition.models import ModelCall
    from mindbase.actors import COMMAND_LINE

    write_diary(life)
    seconds, inference = timed(lambda: infer(actor=COMMAND_LINE))
    if inference.run.error:
        raise SystemExit(inference.run.error)
    calls = f"{ModelCall.objects.count()} calls for {len(life.entries)} entries"
    print(f"{OURS}: {duration(seconds)}, {calls}", file=sys.stderr)
    model, rows = configured(), []
    notes = [entry.marked.body for entry in Random(0).sample(life.entries, sample)]
    for name, rival in rivals.items():
        with TemporaryDirectory(prefix="mind-") as folder:
            theirs = rival(model, notes, Path(folder).resolve())
        print(f"{name}: {duration(theirs)} an entry", file=sys.stderr)
        each = {OURS: seconds / len(life.entries), name: theirs}
        rows.append(faster("an entry of a diary", each, target=10, also=calls))
    return targets(model.name, rows)


def _earlier(earlier: Earlier, model: LanguageModel, notes: Sequence[str], folder: Path) -> float:
    from benchmarks.speed.minds import write_notes

    return earlier.infer(write_notes(folder / "notes", notes), model) / len(notes)


def _mem0(model: LanguageModel, notes: Sequence[str], folder: Path) -> float:
    """Its first call, which reads a prompt of 8,000 tokens, is not counted."""
    with Peers(sys.executable).started("with_mem0", folder) as peer:
        peer("use")([(model.name, model.address())])
        return mean(took for took, _ in peer("infer")([WARM_UP, *notes])[1:])


if __name__ == "__main__":
    main()
