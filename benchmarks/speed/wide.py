"""Everything that a person or an agent can ask of a mind, timed at two sizes."""

import shlex
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.quality.tables import Cell, Table
from benchmarks.speed import corpus
from benchmarks.speed.minds import command, write_notes
from benchmarks.speed.requests import REPEATS, Timing, Visitor, admin_forms
from benchmarks.speed.samples import Samples
from benchmarks.speed.seeding import Size
from benchmarks.speed.timing import duration, times
from benchmarks.speed.tools import time_tools
from benchmarks.speed.vault import metered_inference

CALLS = tomllib.loads(Path(__file__).with_name("calls.toml").read_text(encoding="utf-8"))
BULK = "bulk work"
NEW_NOTES = 200
SLOWEST = 4

Timings = dict[str, Timing]


def measure(folder: Path) -> Timings:
    samples = Samples(folder)
    timings = time_requests(Visitor(samples)) | time_tools(CALLS["tools"], samples)
    # What those calls left for inference is no part of the figures that follow.
    command("infer")
    for template in CALLS["commands"]:
        seconds = median(_run(samples, template) for _ in range(REPEATS))
        timings[f"mind {template}"] = Timing("commands", seconds)
    for template in CALLS["bulk_commands"]:
        timings[f"mind {template}"] = Timing(BULK, _run(samples, template))
    return timings | dict(_adding_notes(folder))


def time_requests(visitor: Visitor) -> Timings:
    requests = {request: request for request in visitor.bare_gets(CALLS["not_single"])}
    requests |= dict(admin_forms()) | {template: template for template in CALLS["requests"]}
    return {name: visitor.time(template) for name, template in requests.items()}


def _run(samples: Samples, template: str) -> float:
    return command(*shlex.split(samples.fill(template)))[0]


def _adding_notes(folder: Path) -> Iterator[tuple[str, Timing]]:
    """The same new notes for each mind: for work to grow linearly, they must cost the same."""
    notes = write_notes(folder / "new", corpus.notes(NEW_NOTES, seed=4))
    yield f"mind ingest, {NEW_NOTES} new notes", Timing(BULK, command("ingest", str(notes))[0])
    seconds, in_models = metered_inference()
    yield "mind infer, those notes", Timing(BULK, seconds)
    yield "the same, outside the models", Timing(BULK, seconds - in_models)


def tables(measured: dict[Size, Timings], *, everything: bool) -> list[Table]:
    small, large = measured.values()
    by_kind = defaultdict(list)
    for name in sorted(large, key=lambda name: -large[name].seconds):
        by_kind[large[name].kind].append(name)
    bulk = by_kind.pop(BULK)
    summary: list[Sequence[Cell]] = [
        (kind, len(names), *(_spread(timings, names) for timings in (small, large)))
        for kind, names in by_kind.items()
    ]

    def listed(title: str, names: list[str]) -> Table:
        rows = [_row(name, small[name], large[name]) for name in names]
        return Table(title, ("call", *map(str, measured), "growth"), rows)

    most = None if everything else SLOWEST
    slowest = [name for names in by_kind.values() for name in names[:most]]
    return [
        Table("Single calls: median, slowest", ("kind", "calls", *map(str, measured)), summary),
        listed("Every call" if everything else "The slowest of each kind", slowest),
        listed("Bulk work", bulk),
    ]


def _spread(timings: Timings, names: list[str]) -> str:
    seconds = [timings[name].seconds for name in names]
    return f"{duration(median(seconds))}, {duration(max(seconds))}"


def _row(name: str, small: Timing, large: Timing) -> list[Cell]:
    shown = [
        duration(timing.seconds) + (f", {timing.queries} queries" if timing.queries else "")
        for timing in (small, large)
    ]
    return [f"`{name}`", *shown, times(large.seconds / small.seconds)]
