"""What an import did, or would do."""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cognition.notes.importers.problems import Problem
from cognition.notes.importers.text import tidy

SAMPLES = 8


@dataclass(frozen=True)
class Remark:
    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"

    @classmethod
    def of(cls, name: str, problem: Problem) -> "Remark":
        cause = _(problem.template) % problem.values
        if problem.line:
            cause = _("Line %(line)d: %(cause)s") % {"line": problem.line, "cause": cause}
        return cls(tidy(name), tidy(cause))


@dataclass(frozen=True)
class Sample:
    source: str
    day: str
    project: str
    text: str
    quoted: bool

    @property
    def written_on(self) -> date | None:
        return date.fromisoformat(self.day) if self.day else None


@dataclass
class Report:
    dry_run: bool = False
    files: int = 0
    """Read this time; `unchanged` counts those that needed no reading."""
    unchanged: int = 0
    notes: int = 0
    """Those that gave new thoughts."""
    added: int = 0
    undated: int = 0
    gone: int = 0
    returned: int = 0
    private: int = 0
    excluded: int = 0
    forgotten: int = 0
    decisions: int = 0
    added_by_file: dict[str, int] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    failures: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    """Files in a folder that turned out to be no notes."""
    other_kinds: dict[str, int] = field(default_factory=dict)
    """How many documents of each ending were passed over, because no importer reads them."""

    @property
    def summary(self) -> str:
        thoughts = ngettext("%d new thought", "%d new thoughts", self.added) % self.added
        notes = ngettext("%d note", "%d notes", self.notes) % self.notes
        start = _("%(thoughts)s from %(notes)s") % {"thoughts": thoughts, "notes": notes}
        parts = [f"{name}: {count}" for name, count in self.counts]
        return "; ".join([start if self.added else _("No new thoughts"), *parts]) + "."

    @property
    def has_news(self) -> bool:
        return bool(self.added or self.gone or self.returned or self.failures)

    @property
    def complaint(self) -> str:
        return "\n".join([_("Not imported:"), *map(str, self.failures)])

    @property
    def counts(self) -> list[tuple[str, int]]:
        counts = [
            (_("without a date"), self.undated),
            (_("decision records"), self.decisions),
            (_("thoughts gone from their notes"), self.gone),
            (_("thoughts back again"), self.returned),
            (_("unchanged files"), self.unchanged),
            (_("private notes left out"), self.private),
            (_("excluded files"), self.excluded),
            (_("forgotten passages left out"), self.forgotten),
            (_("files that hold no notes"), len(self.skipped)),
            *(
                (_("%(kind)s files, a kind that is not read") % {"kind": kind}, count)
                for kind, count in sorted(self.other_kinds.items())
            ),
            (_("could not be read"), len(self.failures)),
        ]
        return [(name, count) for name, count in counts if count]
