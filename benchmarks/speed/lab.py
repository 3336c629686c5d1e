"""A real `mind lab` during a big import: how soon its pages answer, and the memory it takes."""

import re
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil

from benchmarks.quality.tables import Cell, Table
from benchmarks.speed import corpus
from benchmarks.speed.minds import MANAGE, write_notes
from benchmarks.speed.requests import Visitor, parse
from benchmarks.speed.samples import Samples
from benchmarks.speed.seeding import OWNER
from benchmarks.speed.timing import duration, timed
from benchmarks.speed.wide import CALLS
from cognition.lab.imports import queue_import
from cognition.models import Run

PAUSE = 0.2
STAGE_SECONDS = 30
MEMORY_EVERY = 1.0


def measure(folder: Path, count: int) -> Table:
    visitor = Visitor(Samples(folder))
    notes = write_notes(folder / "many", corpus.notes(count, seed=5))
    with _lab() as (process, address), _watching_memory(process) as memory:
        browser = httpx.Client(base_url=address, trust_env=False, timeout=None)
        browser.cookies.update({name: c.value for name, c in visitor.browser.cookies.items()})
        browser.headers["Authorization"] = visitor.authorization

        def send(template: str) -> float:
            method, path, body = parse(visitor.samples.fill(template))
            seconds, response = timed(lambda: browser.request(method, path, json=body or None))
            response.raise_for_status()
            return seconds

        for template in 3 * CALLS["use_every_model"] + CALLS["browsing"]:
            send(template)
        imports = Run.objects.filter(kind=Run.Kind.IMPORT).exclude(status=Run.Status.RUNNING)
        earlier = imports.count()
        rows = [_browse("idle", send, _for_a_while(STAGE_SECONDS / 3))]
        queue_import(actor=OWNER, paths=[notes])
        rows.append(_browse(f"importing {count:,} notes", send, lambda: imports.count() == earlier))
        rows.append(_browse("inferring", send, _for_a_while(STAGE_SECONDS)))
    note = f"Web server and worker together held at most {max(memory) / 2**20:,.0f} MiB."
    return Table("The lab at work", ("worker", "requests", "median", "95%", "slowest"), rows, note)


def _browse(stage: str, send: Callable[[str], float], goes_on: Callable[[], bool]) -> list[Cell]:
    seconds: list[float] = []
    for template in cycle(CALLS["browsing"]):
        seconds.append(send(template))
        time.sleep(PAUSE)
        if len(seconds) >= len(CALLS["browsing"]) and not goes_on():
            break
    figures = (median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds))
    return [stage, len(seconds), *map(duration, figures)]


def _for_a_while(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


@contextmanager
def _lab() -> Iterator[tuple[psutil.Process, str]]:
    command = [*MANAGE, "lab", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as lab:
        try:
            links = (re.match(r"http://[^/]+", line) for line in lab.stdout or ())
            yield psutil.Process(lab.pid), next(link[0] for link in links if link)
        finally:
            lab.terminate()


@contextmanager
def _watching_memory(lab: psutil.Process) -> Iterator[list[int]]:
    readings: list[int] = []
    ending = threading.Event()

    def watch() -> None:
        while not ending.wait(MEMORY_EVERY):
            with suppress(psutil.NoSuchProcess):
                readings.append(_resident([lab, *lab.children(recursive=True)]))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield readings
    finally:
        ending.set()


def _resident(processes: list[psutil.Process]) -> int:
    """Bytes that each holds for itself, and once those of the files that they map. Linux only."""
    own, mapped = 0, Counter[str]()
    for process in processes:
        for region in process.memory_maps():
            own += region.anonymous
            mapped[region.path] = max(mapped[region.path], region.rss - region.anonymous)
    return own + mapped.total()
