"""A first inference over a folder of notes, and then the runs that find nothing new."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from benchmarks.speed.earlier import EARLIER, Earlier
from benchmarks.speed.minds import command, mind
from benchmarks.speed.race import ROOT, ROUNDS, here, race
from benchmarks.speed.report import Row, within
from benchmarks.speed.timing import duration, run_timed
from cognition.models import Heuristic, Thought


class Inferred(NamedTuple):
    seconds: float
    in_models: float
    last_proposal: float
    summary: str


def measure(vault: Path, rounds: int, earlier: Earlier | None) -> Iterator[Row]:
    runs, before = [], []
    for _ in range(rounds):
        with mind():
            command("ingest", str(vault))
            runs.append(_infer())
            before += [earlier.infer(vault)] if earlier else []
            again = list(_with_nothing_new(vault)) if len(runs) == rounds else []
    seconds, in_models, last_proposal, summaries = zip(*runs, strict=True)
    work = "`infer` over the vault"
    yield within(work, seconds, "the models", in_models, most=1.15, also=summaries[-1])
    if earlier:
        yield within(work, seconds, EARLIER, before, most=1)
        yield within("`infer` to its last proposal", last_proposal, EARLIER, before, most=1)
    yield from again


def _infer() -> Inferred:
    began = timezone.now()
    seconds, in_models = metered_inference()
    dates = Heuristic.objects.values_list("created_at", flat=True)
    if not (proposed := sorted((at - began).total_seconds() for at in dates)):
        raise SystemExit("The vault gave no rule.")
    summary = (
        f"{Thought.objects.count():,} thoughts gave {len(proposed):,} rules, "
        f"the first after {duration(proposed[0])}"
    )
    return Inferred(seconds, in_models, proposed[-1], summary)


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
    base = outcomes.pop("check").medians
    for name, outcome in outcomes.items():
        yield within(f"`{name}` with nothing new", outcome.medians, "`check`", base, most=2)
