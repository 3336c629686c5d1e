"""The table of targets. A figure is the median of its rounds, and a ratio also has their range."""

import os
import platform
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.quality.tables import Cell, Table
from benchmarks.speed.race import OURS
from benchmarks.speed.timing import duration, times

COLUMNS = ("work", OURS, "against", "ratio", "target", "also")

Row = Sequence[Cell]
Rounds = float | Sequence[float]
"""Seconds, for each round."""


def faster(
    work: str,
    seconds: Mapping[str, Rounds],
    *,
    target: float | None,
    also: str = "",
    holds: bool = True,
    show: Callable[[float], str] = duration,
) -> Row:
    """Against the fastest peer. `holds` is whether the target's other condition is met."""
    medians = {name: _median(rounds) for name, rounds in seconds.items()}
    peers = sorted(seconds.keys() - {OURS}, key=medians.__getitem__)
    ratio, shown = _ratio(seconds[peers[0]], seconds[OURS])
    against = ", ".join(f"{name} {show(medians[name])}" for name in peers)
    aim = f"{target:g}x, {_verdict(holds and ratio >= target)}" if target else "none"
    return (work, show(medians[OURS]), against, shown, aim, also)


def within(
    work: str, seconds: Rounds, base: str, its: Rounds, *, most: float, also: str = ""
) -> Row:
    ratio, shown = _ratio(seconds, its)
    aim = f"at most {most:g}x, {_verdict(ratio <= most)}"
    return (work, duration(_median(seconds)), f"{base} {duration(_median(its))}", shown, aim, also)


def targets(title: str, rows: Iterable[Row]) -> Table:
    return Table(title, COLUMNS, list(rows))


def machine() -> str:
    """Only Linux tells the processor's name and its instructions for 8-bit products."""
    described = Path("/proc/cpuinfo")
    text = described.read_text() if described.exists() else ""
    [name, *_] = re.findall(r"model name\s*: (.+)", text) or [platform.machine()]
    flags = sorted({*re.findall(r"\b(?:avx2|avx512_vnni|amx_int8|asimddp)\b", text)})
    python = f"Python {platform.python_version()}"
    return ", ".join([name, *flags, f"{os.cpu_count()} cores", platform.system(), python])


def _median(rounds: Rounds) -> float:
    return float(np.median(rounds))


def _ratio(dividends: Rounds, divisors: Rounds) -> tuple[float, str]:
    ratios = np.divide(dividends, divisors)
    spread = f" ({times(ratios.min())} to {times(ratios.max())})" if ratios.size > 1 else ""
    ratio = float(np.median(ratios))
    return ratio, times(ratio) + spread


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"
