"""Time a whole diary with a language model, beside the release and mem0's `add` with that model.

Those two are slow, so they get a sample of the entries, and a model that is already loaded.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from django.conf import settings

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.scratch import scratch_mind
from benchmarks.speed.corpus import CACHE
from benchmarks.speed.race import OURS, ROOT, Peers
from benchmarks.speed.report import faster, targets
from benchmarks.speed.timing import duration, run_timed, timed
from labelled.lives import Life
from mindsite.cluster.server import Cluster
from mindsite.cluster.throwaway import throwaway_home
from semantics.ollama import LanguageModel

RELEASE = "86b59a2"
WARM_UP = "Walked to the shop."
PATIENCE_SECONDS = 1200


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.diary", description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--against", nargs="+", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--sample", type=int, default=2, metavar="ENTRIES")
    options = parser.parse_args()
    os.environ["MIND_OLLAMA_MODEL"] = options.model
    with throwaway_home() as cluster:
        if cluster:
            cluster.start()
        with scratch_mind():
            try:
                life = yardstick.lives(Options(part="tuning"))[0]
                print(measure(life, options.against, options.sample).markdown())
            finally:
                settings.PRIVATE_OLLAMA.stop()


def measure(life: Life, against: Sequence[str], sample: int) -> Table:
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
    for name in against:
        with TemporaryDirectory(prefix="mind-") as folder:
            theirs = RIVALS[name](model, notes, Path(folder).resolve())
        print(f"{name}: {duration(theirs)} an entry", file=sys.stderr)
        each = {OURS: seconds / len(life.entries), name: theirs}
        rows.append(faster("an entry of a diary", each, target=10, also=calls))
    return targets(model.name, rows)


def _release(model: LanguageModel, notes: Sequence[str], folder: Path) -> float:
    """Its built-in models are prepared, and have read the notes, before the clock starts."""
    code, home, written = folder / "code", folder / "home", folder / "notes"
    subprocess.run(["git", "clone", "-qn", ROOT, code], check=True)
    subprocess.run(["git", "checkout", "-q", RELEASE], cwd=code, check=True)
    written.mkdir()
    for number, note in enumerate(notes):
        (written / f"{number}.md").write_text(note, encoding="utf-8")
    environment = os.environ | {
        "PYTHONPATH": str(code),
        "DATABASE_URL": "",
        "MIND_HOME": str(home),
        "MIND_CACHE": str(CACHE / RELEASE),
        "MIND_OLLAMA_MODEL": "",
        "MIND_OLLAMA_TIMEOUT": str(PATIENCE_SECONDS),
    }

    def mind(*arguments: str, **variables: str) -> float:
        command = [sys.executable, str(code / "manage.py"), *arguments]
        return run_timed(command, env=environment | variables)[0]

    try:
        mind("ingest", str(written))
        mind("infer")
        model.ask("Answer in one word.", WARM_UP)
        seconds = mind("infer", MIND_OLLAMA_MODEL=model.name, MIND_OLLAMA_URL=model.address())
    finally:
        Cluster(home).stop()
    return seconds / len(notes)


def _mem0(model: LanguageModel, notes: Sequence[str], folder: Path) -> float:
    """Its first call, which reads a prompt of 8,000 tokens, is not counted."""
    with Peers(sys.executable).started("with_mem0", folder) as peer:
        peer("use")([(model.name, model.address())])
        return mean(took for took, _ in peer("infer")([WARM_UP, *notes])[1:])


RIVALS: dict[str, Callable[[LanguageModel, Sequence[str], Path], float]] = {
    RELEASE: _release,
    "mem0": _mem0,
}

if __name__ == "__main__":
    main()
