"""Lessons in rough diaries and real posts: the reader beside keywords."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.extraction import Keywords
from benchmarks.quality.metrics import count
from cognition.domain.episodes import frame_of
from cognition.domain.marks import Marks
from cognition.domain.ports import Excerpt, Extractor
from cognition.domain.rules import Candidate
from cognition.domain.stance import WARNINGS
from cognition.inference.reader import Reader
from labelled.marks import Marked

SHARED_WORDS = 0.6
"""Of the shorter of a proposal's action and the labelled one."""
REAL = "real authors"
HOLDS = ("stated", "implied", "nothing")
COLUMNS = ("stated found", "implied found", "no lesson, but gave one", "right deed", "BECAUSE")


@dataclass(frozen=True)
class Read:
    language: str
    passage: Marked
    proposals: Sequence[Candidate]

    def match(self, proposal: Candidate) -> Marks | None:
        """The labelled lesson with the same action or deed, in the same direction."""
        action = proposal.wording.action
        for marks in (marks for marks in self.passage.marks if marks.teaches):
            labelled = marks.wording(self.passage.text, self.language).action
            ours, theirs = (
                _words(each.removeprefix(frame_of(each))) for each in (action, labelled)
            )
            shared = len(ours & theirs) >= SHARED_WORDS * min(len(ours), len(theirs))
            if shared and (frame_of(action) in WARNINGS) == (frame_of(labelled) in WARNINGS):
                return marks
        return None


def run(options: Options) -> list[Table]:
    rows = []
    for name, passages in sets(options).items():
        for extractor in (Keywords(), Reader()) if passages else ():
            results = read(extractor, passages)
            for language in ("all", "en", "es") if isinstance(extractor, Reader) else ("all",):
                chosen = [each for each in results if language in ("all", each.language)]
                rows.append([name, type(extractor).__name__.lower(), language, *scores(chosen)])
            if name == REAL and isinstance(extractor, Reader):
                rows += _with_a_second_opinion(results, yardstick.second_opinion(options))
    note = (
        "Found: the passage gave a proposal. Right deed: of the proposals from passages with a "
        "lesson, those that share most words and the direction with a labelled one. BECAUSE: of "
        "those whose label has a reason or an ending."
    )
    return [Table("Lessons", ["set", "method", "language", *COLUMNS], rows, note)]


def _with_a_second_opinion(results: Sequence[Read], seen: Sequence[bool]) -> list[list[str]]:
    paired = list(zip(results, seen, strict=True))
    found = [count(saw for each, saw in paired if each.passage.holds == holds) for holds in HOLDS]
    agreed = [each for each, saw in paired if saw == (each.passage.holds != "nothing")]
    return [
        [REAL, "a second labeller", "all", *found, "", ""],
        [f"{REAL}, where it agrees", "reader", "all", *scores(agreed)],
    ]


def sets(options: Options) -> dict[str, list[tuple[str, Marked]]]:
    """Each passage with its language."""
    authors, lives = yardstick.authors(options), yardstick.lives(options)
    return {
        REAL: [(a.language, each.marked) for a in authors for each in a.passages],
        "rough diaries": [(life.language, each.marked) for life in lives for each in life.entries],
    }


def read(extractor: Extractor, passages: Sequence[tuple[str, Marked]]) -> list[Read]:
    excerpts = [Excerpt(p.body, (p.heading,) if p.heading else ()) for _, p in passages]
    found = zip(passages, extractor.extract(excerpts), strict=True)
    return [Read(*passage, extraction.candidates) for passage, extraction in found]


def scores(results: Sequence[Read]) -> list[str]:
    found = [
        count(bool(each.proposals) for each in results if each.passage.holds == holds)
        for holds in HOLDS
    ]
    lessons = [each for each in results if each.passage.holds != "nothing"]
    matches = [(proposal, each.match(proposal)) for each in lessons for proposal in each.proposals]
    reasons = [bool(proposal.rationale) for proposal, marks in matches if marks and marks.why]
    return [*found, count(bool(marks) for _, marks in matches), count(reasons)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
