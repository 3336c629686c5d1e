"""A first inference over a folder of notes, and then the runs that find nothing new."""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.speed.minds import command
from benchmarks.speed.race import ROOT, ROUNDS, here, race
from benchmarks.speed.report import Row, within
from benchmarks.speed.timing import duration, run_timed
from cognition.models import Heuristic, Thought
from cognition.review.queue import pile


def measure(vault: Path) -> Iterator[Row]:
    command("ingest", str(vault))
    with ThreadPoolExecutor() as pool:
        began, inference = time.perf_counter(), pool.submit(metered_inference)
        while not (inference.done() or pile("waiting").exists()):
            time.sleep(0.1)
        first = time.perf_counter() - began
        seconds, in_models = inference.result()
    also = (
        f"{Thought.objects.count():,} thoughts gave {Heuristic.objects.count():,} rules, "
        f"the first open to review after {duration(first)}"
    )
    yield within("`infer` over the vault", seconds, "the models", in_models, most=1.3, also=also)
    yield from _with_nothing_new(vault)


def metered_inference() -> tuple[float, float]:
    """The seconds that the whole command takes, and those spent inside the models."""
    metered = [sys.executable, "-m", "benchmarks.speed.metered", "infer"]
    seconds, output = run_timed(metered, cwd=ROOT)
    return seconds, float(output.split()[-1])


def _with_nothing_new(vault: Path) -> Iterator[Row]:
    contenders = {
        "check": here(lambda _: command("check")),
        "ingest": here(lambda _: command("ingest", str(vault))),
        "infer": here(lambda _: command("infer")),
    }
    outcomes = race(contenders, range(1 + ROUNDS))
    base = outcomes.pop("check").median
    for name, outcome in outcomes.items():
        yield within(f"`{name}` with nothing new", outcome.median, "`check`", base, most=2)
