"""Time discoveries and the check of a long draft, beside a checkout of an earlier release."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.quality import Options, yardstick
from benchmarks.speed.earlier import EARLIER, Earlier
from benchmarks.speed.race import OURS, ROOT
from benchmarks.speed.report import Row, faster, targets
from benchmarks.speed.timing import Timed, duration, run_timed
from cognition.domain.consult import DRAFT_LIMIT, MOST_PASSAGES
from mindbase.language.sentences import split_sentences

ENTITIES = 100_000
SCRIPT = Path(__file__).with_name("in_checkout.py")


@dataclass(frozen=True)
class Work:
    path: str
    body: dict[str, str] | None = None
    warm_up: dict[str, str] | None = None
    entities: int = 0
    rules: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Side:
    checkout: Path
    variables: dict[str, str]

    @contextmanager
    def mind(self, home: Path) -> Iterator[Callable[[Work], Any]]:
        """Each request gets a new process, since the judge remembers what it has read."""
        variables = {**os.environ, **self.variables, "DATABASE_URL": "", "MIND_OLLAMA_MODEL": ""}
        variables |= {"MIND_HOME": str(home), "PYTHONPATH": str(self.checkout)}

        def run(*arguments: str, given: str = "") -> str:
            command = [sys.executable, "-P", *arguments]
            return run_timed(command, input=given, env=variables, cwd=self.checkout)[1]

        try:
            yield lambda work: json.loads(run(str(SCRIPT), given=json.dumps(asdict(work))))
        finally:
            run("manage.py", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed.release", description=__doc__)
    add = parser.add_argument
    add("checkout", type=Path, help=f"of release {EARLIER}")
    add("--keep", type=Path, metavar="FOLDER", help="for the minds, which are slow to fill")
    add("--rounds", type=int, default=3)
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    earlier = Side(checkout, Earlier(checkout).variables)
    with TemporaryDirectory(prefix="speed-") as scratch:
        folder = (options.keep or Path(scratch)).resolve()

        def race(work: Work) -> dict[str, Timed]:
            name = work.path.strip("/")
            with (
                Side(ROOT, {}).mind(folder / name) as ours,
                earlier.mind(folder / f"{name}-earlier") as theirs,
            ):
                turns = [(ours(work), theirs(work)) for _ in range(options.rounds)]
            return {OURS: [one for one, _ in turns], EARLIER: [other for _, other in turns]}

        print(targets("Beside an earlier release", [_discoveries(race), _check(race)]).markdown())


def _discoveries(race: Callable[[Work], dict[str, Timed]]) -> Row:
    runs = race(Work("/discoveries", entities=ENTITIES))
    ours, theirs = (
        [answer["count"], *([one["kind"], *_names(one)] for one in answer["results"])]
        for (_, answer), *_ in runs.values()
    )
    also = f"{ours[0]:,} found; {'the same' if ours == theirs else 'another'} count and first page"
    return _row(f"discoveries at {ENTITIES:,} entities", runs, 10, also, holds=ours == theirs)


def _names(discovery: Any) -> list[str]:
    return [step[end]["name"] for step in discovery["path"] for end in ("source", "target")]


def _check(race: Callable[[Work], dict[str, Timed]]) -> Row:
    """Most passages keep or break some rule, so few can be passed over unread."""
    lives = yardstick.lives(Options(part="tuning"))
    lessons = [lesson for life in lives for lesson in life.lessons.values() if lesson.clash]
    plans = [plan for lesson in lessons for plan in (lesson.clash, lesson.fine) if plan]
    asides = [s for life in lives for e in life.entries for s in split_sentences(e.marked.body)]
    passages = _filling_a_draft(plans, [aside for aside in asides if aside[0].isalpha()])
    rules = [(lesson.condition, lesson.action) for lesson in lessons]
    drafts = {"draft": "\n\n".join(passages)}, {"draft": " ".join(rules[0])}
    runs = race(Work("/check", *drafts, rules=rules))
    wanted = {(lesson.clash, lesson.action) for lesson in lessons if lesson.clash in passages}
    ours, theirs = (len(wanted & _clashes(answer)) for (_, answer), *_ in runs.values())
    also = f"{ours} of {len(wanted)} clashes found, against {theirs}"
    work = f"check of {len(runs[OURS][0][1]['passages'])} passages against {len(rules)} rules"
    return _row(work, runs, 4, also, holds=ours >= theirs)


def _filling_a_draft(plans: list[str], asides: list[str]) -> list[str]:
    """As many of the plans as the limits leave room for."""
    short = [aside for aside in dict.fromkeys(asides) if 30 <= len(aside) <= 60]
    drafts = ([*plans[:count], *short][:MOST_PASSAGES] for count in range(len(plans), 0, -1))
    return next(draft for draft in drafts if len("\n\n".join(draft)) <= DRAFT_LIMIT)


def _clashes(answer: Any) -> set[tuple[str, str]]:
    return {(p["text"], c["heuristic"]["action"]) for p in answer["passages"] for c in p["against"]}


def _row(work: str, runs: dict[str, Timed], target: float, also: str, *, holds: bool) -> Row:
    seconds = {name: [took for took, _ in timed] for name, timed in runs.items()}
    spread = " and ".join(f"{duration(min(s))} to {duration(max(s))}" for s in seconds.values())
    medians = {name: median(each) for name, each in seconds.items()}
    return faster(work, medians, target=target, also=f"{spread}; {also}", holds=holds)


if __name__ == "__main__":
    main()
