"""The product and its peers, taking turns at the same work."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.speed.corpus import CACHE
from benchmarks.speed.published import published
from benchmarks.speed.timing import Timed, run_timed, timed_each
from semantics.catalogue import ENCODER, JUDGE, RULE_JUDGE, ModelSpec

OURS = "Synthetic Mind"
ROUNDS = 5
ROOT = Path(__file__).parents[2]
ENVIRONMENT = CACHE / "peers"
REQUIREMENTS = Path(__file__).with_name("peers") / "requirements.txt"
OFFLINE = {
    "ANONYMIZED_TELEMETRY": "False",
    "MEM0_TELEMETRY": "False",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
}

Contender = Callable[[Sequence[Any]], Timed]


@dataclass
class Outcome:
    rounds: list[Timed] = field(default_factory=list)

    @property
    def seconds(self) -> list[float]:
        return [seconds for timed in self.rounds for seconds, _ in timed]

    @property
    def results(self) -> list[Any]:
        return [result for timed in self.rounds for _, result in timed]

    @property
    def medians(self) -> list[float]:
        return [median(seconds for seconds, _ in timed) for timed in self.rounds]


def race(contenders: Mapping[str, Contender], items: Sequence[Any]) -> dict[str, Outcome]:
    """The first item only warms up. The rest are done in rounds, each led by the next in turn."""
    names = list(contenders)
    outcomes = {name: Outcome() for name in names}
    for name in names:
        contenders[name](items[:1])
    for number, share in enumerate(batches(items[1:], -(-len(items[1:]) // ROUNDS))):
        lead = number % len(names)
        for name in names[lead:] + names[:lead]:
            outcomes[name].rounds.append(contenders[name](share))
    return outcomes


def batches(items: Sequence[Any], size: int) -> list[list[Any]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def here(work: Callable[[Any], Any]) -> Contender:
    """Work that is done in this process."""
    return partial(timed_each, work)


@dataclass
class Peers:
    base_python: str

    @cached_property
    def python(self) -> Path:
        """That of the peers' own environment, which is made on first use."""
        python = ENVIRONMENT / "bin" / "python"
        if not python.exists():
            subprocess.run(
                [self.base_python, "-m", "venv", "--without-pip", ENVIRONMENT], check=True
            )
        pip = [sys.executable, "-m", "pip", "--python", str(python), "--disable-pip-version-check"]
        subprocess.run([*pip, "install", "--quiet", "--requirement", REQUIREMENTS], check=True)
        return python

    @cached_property
    def _variables(self) -> dict[str, str]:
        models = {"JUDGE": str(published(JUDGE)), "RULE_JUDGE": str(published(RULE_JUDGE))}
        kept = {
            name: os.environ[name] for name in ("PATH", "OMP_NUM_THREADS") if name in os.environ
        }
        return {**kept, **OFFLINE, **models, "PYTHONPATH": str(ROOT)}

    def started(
        self, name: str, folder: Path, encoder: ModelSpec = ENCODER
    ) -> AbstractContextManager[Callable[[str], Contender]]:
        return serving(self._command(name), **self._place(name, folder, encoder))

    def search_once(self, name: str, folder: Path, encoder: ModelSpec, text: str) -> str:
        return run_timed([*self._command(name), text], **self._place(name, folder, encoder))[1]

    def _command(self, name: str) -> list[str]:
        return [str(self.python), "-m", "benchmarks.speed.peers", name]

    def _place(self, name: str, folder: Path, encoder: ModelSpec) -> dict[str, Any]:
        """A folder that is also its home, so that it neither reads nor leaves anything else."""
        (folder / name).mkdir(exist_ok=True)
        own = {"HOME": str(folder / name), "ENCODER": str(published(encoder))}
        return {"cwd": folder / name, "env": self._variables | own}


@contextmanager
def serving(command: list[str], **place: Any) -> Iterator[Callable[[str], Contender]]:
    """A peer's process. It times each call itself, so the pipe costs it nothing."""
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, **place) as process:
        yield lambda method: partial(_call, process, method)


def _call(process: Any, method: str, items: Sequence[Any]) -> Timed:
    pickle.dump((method, items), process.stdin)
    process.stdin.flush()
    if not process.stdout.peek(1):
        raise SystemExit(f"The peer {process.args[-1]} ended; the cause is above.")
    answer: Timed = pickle.load(process.stdout)
    return answer
