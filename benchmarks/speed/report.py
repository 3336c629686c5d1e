"""The table of targets."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from benchmarks.quality.tables import Cell, Table
from benchmarks.speed.race import OURS
from benchmarks.speed.timing import duration, times

COLUMNS = ("work", OURS, "against", "ratio", "target", "also")

Row = Sequence[Cell]


def faster(
    work: str,
    seconds: Mapping[str, float],
    *,
    target: float | None,
    also: str = "",
    holds: bool = True,
    show: Callable[[float], str] = duration,
) -> Row:
    """Against the fastest peer. `holds` is whether the target's other condition is met."""
    peers = {name: value for name, value in seconds.items() if name != OURS}
    ratio = min(peers.values()) / seconds[OURS]
    against = ", ".join(
        f"{name} {show(peers[name])}" for name in sorted(peers, key=seconds.__getitem__)
    )
    aim = f"{target:g}x, {_verdict(holds and ratio >= target)}" if target else "none"
    return (work, show(seconds[OURS]), against, times(ratio), aim, also)


def within(work: str, seconds: float, base: str, its: float, *, most: float, also: str = "") -> Row:
    aim = f"at most {most:g}x, {_verdict(seconds <= most * its)}"
    return (work, duration(seconds), f"{base} {duration(its)}", times(seconds / its), aim, also)


def targets(title: str, rows: Iterable[Row]) -> Table:
    return Table(title, COLUMNS, list(rows))


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
