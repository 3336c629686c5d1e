"""A run's progress, as a bar on a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from cognition.models import Run
from cognition.rules.runs import Watcher


@contextmanager
def progress_bar(unit: str) -> Iterator[Watcher]:
    with tqdm(unit=unit, disable=None, delay=0.5, leave=False) as bar:

        def show(run: Run) -> None:
            bar.total = run.total
            bar.update(run.done - bar.n)

        yield show
