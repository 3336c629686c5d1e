"""Time a whole diary with a language model, beside mem0's `add` with the same one."""

import argparse
import os
import sys
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.scratch import scratch_mind
from benchmarks.speed.race import OURS, Peers
from benchmarks.speed.report import faster, targets
from benchmarks.speed.timing import duration, timed
from labelled.lives import Life
from mindsite.cluster.throwaway import throwaway_home

SAMPLE = 3
WARM_UP = "Walked to the shop."


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.diary", description=__doc__)
    parser.add_argument("model")
    os.environ["MIND_OLLAMA_MODEL"] = parser.parse_args().model
    with throwaway_home() as cluster:
        if cluster:
            cluster.start()
        with scratch_mind():
            try:
                life = yardstick.lives(Options(part="tuning"))[0]
                print(measure(life, Peers(sys.executable)).markdown())
            finally:
                settings.PRIVATE_OLLAMA.stop()


def measure(life: Life, peers: Peers) -> Table:
    """mem0 gets a sample, and its first call, which reads its long prompt, is not counted."""
    from benchmarks.quality.diaries import write_diary
    from cognition.inference.language_model import configured
    from cognition.inference.pipeline import infer
    from cognition.models import ModelCall
    from mindbase.actors import COMMAND_LINE

    write_diary(life)
    seconds, inference = timed(lambda: infer(actor=COMMAND_LINE))
    if inference.run.error:
        raise SystemExit(inference.run.error)
    model = configured()
    notes = [entry.marked.body for entry in Random(0).sample(life.entries, SAMPLE)]
    with TemporaryDirectory() as folder, peers.started("with_mem0", Path(folder)) as peer:
        peer("use")([(model.name, model.address())])
        first, *rest = (took for took, _ in peer("infer")([WARM_UP, *notes]))
    also = (
        f"{ModelCall.objects.count()} calls for {len(life.entries)} entries; "
        f"mem0's first call took {duration(first)}"
    )
    each = {OURS: seconds / len(life.entries), "mem0": mean(rest)}
    return targets(model.name, [faster("an entry of a diary", each, target=10, also=also)])


if __name__ == "__main__":
    main()
