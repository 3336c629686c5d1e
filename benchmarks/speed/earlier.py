"""Release 0.4.0 as a contender: a checkout of it, with its own models and its own mind."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from django.db import connection

from benchmarks.speed.corpus import CACHE
from benchmarks.speed.race import Contender, serving
from benchmarks.speed.timing import run_timed
from semantics.ollama import LanguageModel

EARLIER = "0.4.0"
PATIENCE_SECONDS = 1200
SCRIPT = Path(__file__).with_name("peers") / "earlier_release.py"


@dataclass
class Earlier:
    checkout: Path

    @cached_property
    def variables(self) -> dict[str, str]:
        own = {
            "PYTHONPATH": str(self.checkout),
            "MIND_CACHE": str(CACHE / "earlier" / "models"),
            "MIND_OLLAMA_MODEL": "",
        }
        subprocess.run(
            self._command("prepare"), env=os.environ | own, check=True, stdout=sys.stderr
        )
        return own

    def infer(self, vault: Path, model: LanguageModel | None = None) -> float:
        """The seconds of a first `infer` over these notes; with a model, of its pass alone."""
        with self._database() as place:
            run_timed(self._command("ingest", str(vault)), **place)
            if model:
                run_timed(self._command("infer"), **place)
                place["env"] |= {
                    "MIND_OLLAMA_MODEL": model.name,
                    "MIND_OLLAMA_URL": model.address(),
                    "MIND_OLLAMA_TIMEOUT": str(PATIENCE_SECONDS),
                }
                model.ask("Answer in one word.", "Ready?")
            return run_timed(self._command("infer"), **place)[0]

    @contextmanager
    def started(self, rules: int) -> Iterator[Callable[[str], Contender]]:
        """With a mind of this size, filled by its own benchmark."""
        command = [sys.executable, "-P", str(SCRIPT), str(rules)]
        with self._database() as place, serving(command, **place) as calls:
            yield calls

    def _command(self, *arguments: str) -> list[str]:
        return [sys.executable, str(self.checkout / "manage.py"), *arguments]

    @contextmanager
    def _database(self) -> Iterator[dict[str, Any]]:
        name = f"benchmark_{uuid4().hex}"
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        variables = os.environ | self.variables | {"DATABASE_URL": url}
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE DATABASE {name}")
            try:
                yield {"cwd": self.checkout, "env": variables}
            finally:
                cursor.execute(f"DROP DATABASE {name} WITH (FORCE)")
