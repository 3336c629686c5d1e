"""A language model's wordings of the lessons that the reader found, beside their frames."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from django.conf import settings

from benchmarks.quality import Options, Table, yardstick
from benchmarks.quality.metrics import count
from benchmarks.quality.tables import Cell
from cognition.domain.episodes import frame_of
from cognition.domain.ports import Excerpt
from cognition.domain.rules import Candidate, Wording
from cognition.inference.ollama.private import kind_of
from cognition.inference.ollama.wording import Lesson
from cognition.inference.reader import Reader
from cognition.recall.pairs import sentence
from labelled.lives import Life
from semantics.encoder import get_search_encoder
from semantics.ollama import DEFAULT_URL
from semantics.ports import ChatModel


@dataclass(frozen=True)
class Framed:
    life: Life
    label: str
    """The lesson that its entry teaches, if any."""
    frame: Wording
    lesson: Lesson


@dataclass(frozen=True)
class Worded:
    framed: Framed
    candidate: Candidate | None
    fault: str
    seconds: float

    @property
    def proposed(self) -> Wording:
        return self.candidate.wording if self.candidate and not self.fault else self.framed.frame


def run(options: Options) -> list[Table]:
    """Nothing without `--ollama`."""
    if not options.ollama:
        return []
    found = [framed for life in yardstick.lives(options) for framed in frames_in(life)]
    found.sort(key=lambda framed: (framed.lesson.language, framed.lesson.telling.result))
    model = kind_of(options.ollama)(options.ollama, settings.OLLAMA_URL or DEFAULT_URL)
    try:
        return tables([word(model, framed) for framed in found])
    finally:
        settings.PRIVATE_OLLAMA.stop()


def frames_in(life: Life) -> list[Framed]:
    passages = [entry.marked for entry in life.entries]
    excerpts = [Excerpt(p.body, (p.heading,) if p.heading else ()) for p in passages]
    return [
        Framed(life, entry.teaches, c.wording, Lesson.behind(c.wording, c.rationale, c.quote))
        for entry, extraction in zip(life.entries, Reader().extract(excerpts), strict=True)
        for c in extraction.candidates
        if frame_of(c.wording.action)
    ]


def word(model: ChatModel, framed: Framed) -> Worded:
    lesson, prompt, started = framed.lesson, framed.lesson.prompt, time.monotonic()
    answer = model.ask(prompt.instructions, lesson.question, examples=prompt.examples)
    seconds, candidate = time.monotonic() - started, lesson.read(answer)
    return Worded(framed, candidate, lesson.fault_in(candidate), seconds)


def tables(results: Sequence[Worded]) -> list[Table]:
    rows: list[list[Cell]] = []
    for language in sorted({each.framed.life.language for each in results}):
        some = [each for each in results if each.framed.life.language == language]
        frames = _found_first([(each.framed, each.framed.frame) for each in some])
        proposed = _found_first([(each.framed, each.proposed) for each in some])
        kept = count(not each.fault for each in some)
        rows.append([language, kept, frames, proposed, median(each.seconds for each in some)])
    columns = ["language", "passed the checks", "found first, framed", "worded", "median seconds"]
    note = (
        "Found first: of the labelled questions about these lessons, those to which the search "
        "encoder ranks the right proposal first among its diary's."
    )
    listed = ["episode", "frame", "wording", "because", "dropped", "labelled lesson"]
    return [
        Table("Wordings", columns, rows, note),
        Table("Each wording, to judge by reading", listed, [_row(each) for each in results]),
    ]


def _found_first(rules: Sequence[tuple[Framed, Wording]]) -> str:
    encode, hits = get_search_encoder().encode, []
    for life in {framed.life.name: framed.life for framed, _ in rules}.values():
        own = [(framed.label, sentence(rule)) for framed, rule in rules if framed.life is life]
        vectors = encode([text for _, text in own])
        for label in sorted({label for label, _ in own} - {""}):
            nearest = (encode(life.lessons[label].questions) @ vectors.T).argmax(axis=1)
            hits += [own[at][0] == label for at in nearest]
    return count(hits)


def _row(worded: Worded) -> list[Cell]:
    framed, said = worded.framed, worded.candidate
    label = framed.life.lessons.get(framed.label)
    return [
        framed.lesson.quote,
        framed.frame.action,
        sentence(said.wording) if said else "",
        said.rationale if said else "",
        worded.fault,
        sentence(Wording(label.condition, label.action)) if label else "",
    ]
