"""Diaries before and after a language model has worded the lessons that the reader found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from django.conf import settings

from benchmarks.quality import Options, Table, changes, yardstick
from benchmarks.quality.diaries import undone, write_diary
from benchmarks.quality.metrics import count
from benchmarks.quality.retrieval import akin
from benchmarks.quality.scratch import scratch_mind
from benchmarks.quality.tables import Cell
from cognition.consult.asking import consult
from cognition.domain.episodes import frame_of
from cognition.domain.rules import Wording
from cognition.domain.search import sentence
from cognition.inference.ollama.lessons import Lessons
from cognition.inference.ollama.private import kind_of
from cognition.inference.pipeline import infer
from cognition.models import Evidence, ModelCall, Run, Thought
from cognition.rules.lookup import quotes_of
from cognition.rules.modes import mode_named
from cognition.rules.runs import running
from cognition.search.indexing import index_waiting
from labelled.lives import Entry, Life
from mindbase.actors import COMMAND_LINE
from semantics.ollama import DEFAULT_URL, LanguageModel
from semantics.ports import ChatModel

Entries = dict[int, Entry]


@dataclass
class State:
    invented: list[bool] = field(default_factory=list)
    consulted: list[bool] = field(default_factory=list)
    clashes: changes.Tally = field(default_factory=changes.Tally)

    def add_up(self, life: Life, entries: Entries, lessons: set[str]) -> None:
        gave = _gave_a_rule()
        self.invented += [pk in gave for pk, entry in entries.items() if _is_plain(entry)]
        self.consulted += [_comes_first(life, entries, name) for name in sorted(lessons)]
        changes.add_up(self.clashes, life, entries)

    def column(self) -> list[Cell]:
        shares = (self.invented, self.consulted, self.clashes.changes)
        return [*map(count, shares), self.clashes.false_alarms]


def run(options: Options) -> list[Table]:
    """Nothing without `--ollama`."""
    if not options.ollama:
        return []
    try:
        with scratch_mind():
            return measure(served(options.ollama), yardstick.lives(options))
    finally:
        settings.PRIVATE_OLLAMA.stop()


def served(name: str) -> LanguageModel:
    return kind_of(name)(name, settings.OLLAMA_URL or DEFAULT_URL)


def measure(model: ChatModel, lives: list[Life]) -> list[Table]:
    before, after = State(), State()
    calls: list[ModelCall] = []
    listed: list[list[Cell]] = []
    for life in lives:
        with undone():
            entries = write_diary(life)
            infer(actor=COMMAND_LINE)
            actions = Evidence.objects.values_list("thought", "action")
            lessons = {entries[pk].teaches for pk, action in actions if frame_of(action)} - {""}
            before.add_up(life, entries, lessons)
            _word(model, entries)
            after.add_up(life, entries, lessons)
            calls += ModelCall.objects.all()
            listed += _wordings(life, entries)
    measures = [
        "entries with no lesson that give a rule",
        "consult: the right rule first",
        "changes of mind opened",
        "other contradictions",
    ]
    note = (
        f"{count(not call.error for call in calls)} wordings passed the checks, in a median of "
        f"{median([call.seconds for call in calls] or [0]):.1f} seconds. "
        "Consult is asked one question for each framed lesson."
    )
    rows = list(zip(measures, before.column(), after.column(), strict=True))
    columns = ["asked", "answer", "proposed", "dropped", "labelled lesson"]
    return [
        Table("With and without the wording", ["measure", "framed", "worded"], rows, note),
        Table("Each wording, to judge by reading", columns, listed),
    ]


def _is_plain(entry: Entry) -> bool:
    return not entry.lesson and entry.marked.holds == "nothing"


def _gave_a_rule() -> set[int]:
    return set(Evidence.objects.on_record().values_list("thought", flat=True))


def _word(model: ChatModel, entries: Entries) -> None:
    """Calls are slow, so only where a lesson is taught, or where one could be invented."""
    gave, stage = _gave_a_rule(), Lessons(model)
    wanted = [pk for pk, e in entries.items() if e.teaches or (_is_plain(e) and pk not in gave)]
    with running(Run.Kind.INFER, COMMAND_LINE) as progress:
        for pk in dict.fromkeys(stage.worth_asking(Thought.objects.filter(pk__in=wanted))):
            stage.read(Thought.objects.get(pk=pk), mode_named(None).lens, progress)
    index_waiting()


def _comes_first(life: Life, entries: Entries, name: str) -> bool:
    given = consult(actor=COMMAND_LINE, situation=life.lessons[name].questions[0]).applicable
    quotes = quotes_of(given[0].match.rule) if given else ()
    return any(entries[quote.thought_id].lesson in akin(life, name) for quote in quotes)


def _wordings(life: Life, entries: Entries) -> Iterator[list[Cell]]:
    for call in ModelCall.objects.order_by("pk"):
        label = life.lessons.get(entries[call.thoughts.get().pk].teaches)
        evidence = Evidence.objects.filter(model_call=call).first()
        yield [
            call.input,
            call.answer,
            sentence(evidence.heuristic.wording) if evidence else "",
            call.error,
            sentence(Wording(label.condition, label.action)) if label else "",
        ]
