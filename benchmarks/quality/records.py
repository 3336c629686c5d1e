"""Folders of decision records, with the questions and drafts that were written for each record."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.quality import Options
from benchmarks.quality.cases import BUNDLED, Case
from cognition.models import Record
from cognition.notes.ingest import ingest
from mindbase.actors import COMMAND_LINE


@dataclass(frozen=True)
class Team:
    name: str
    records: list[Case]
    unanswered: list[str]
    folder: Path | None
    """Where its records are, when they are public ones."""

    def cases(self, kind: str) -> list[tuple[str, str]]:
        """Each text, with the file of its record."""
        return [(text, record["file"]) for record in self.records for text in record.get(kind, ())]

    def import_records(self) -> dict[int, str]:
        """The files, by the ids of their Decisions."""
        with TemporaryDirectory() as written:
            for record in () if self.folder else self.records:
                Path(written, record["file"]).write_text(record["text"], "utf-8")
            paths = [self.folder or Path(written)]
            ingest(actor=COMMAND_LINE, paths=paths, project=self.name, remember=False)
        stored = Record.objects.values_list("decision", "source__path")
        return {decision: Path(path).name for decision, path in stored}


def teams(options: Options) -> Iterator[Team]:
    for file in sorted((BUNDLED / "decisions" / options.part).glob("*.toml")):
        team = tomllib.loads(file.read_text("utf-8"))
        if "folder" not in team:
            yield Team(file.stem, team["records"], team["unanswered"], None)
        elif options.data:
            yield Team(
                file.stem, team["records"], team["unanswered"], options.data / team["folder"]
            )
