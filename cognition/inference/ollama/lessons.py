"""The first stage: general words for framed lessons, and for faint ones that repeat."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from django.db.models import F, Q, QuerySet

from cognition.domain.episodes import Telling, frame_of
from cognition.domain.modes import Lens
from cognition.domain.rules import PART_LIMIT, Candidate, Origin, RuleType, Wording
from cognition.domain.scores import Result
from cognition.inference.admission import Admission
from cognition.inference.language_model import ask, note_fault
from cognition.inference.ollama.prompts import UNUSABLE
from cognition.inference.ollama.replacing import replace_frame
from cognition.inference.ollama.wording import MEANINGS, VERSION, Lesson, bears_out
from cognition.inference.reader import Reader
from cognition.models import Episode, Evidence, ModelCall, Reading, Thought
from cognition.rules.runs import Progress
from cognition.rules.withdrawal import untouched_rule
from cognition.search.neighbours import related_earlier
from semantics.ports import ChatModel
from taxonomy.domain.phrases import language_of

MOST_EARLIER = 3


@dataclass
class Lessons:
    model: ChatModel
    name = "implied"

    def __post_init__(self) -> None:
        self.version = f"{VERSION} {self.model.name}"

    def reopen(self) -> None:
        """A later reading may have found a lesson in a thought that this stage is done with."""
        since = self._framed().filter(
            thought__readings__extractor=self.name, thought__readings__at__lt=F("created_at")
        )
        Reading.objects.filter(extractor=self.name, thought__in=since.values("thought")).delete()

    def worth_asking(self, thoughts: QuerySet[Thought]) -> list[int]:
        """The clearest first, by frame: Ollama keeps a prompt only while calls do not alternate."""
        by_frame = defaultdict(list)
        framed = self._framed().filter(thought__in=thoughts).order_by("-heuristic__clarity", "-pk")
        for pk, action in framed.values_list("thought", "action"):
            by_frame[frame_of(action)].append(pk)
        faint = sorted(
            _faint().filter(thought__in=thoughts).order_by("-thought"),
            key=lambda episode: (language_of(episode.quote), episode.result),
        )
        earlier = Evidence.objects.filter(thought__in=thoughts, extractor=self.name).on_record()
        return [
            *(pk for group in by_frame.values() for pk in group),
            *(episode.thought_id for episode in faint),
            *earlier.values_list("thought", flat=True),
        ]

    def read(self, thought: Thought, lens: Lens, progress: Progress) -> list[bool]:
        usable = []
        for evidence in self._framed().filter(thought=thought).order_by("pk"):
            if untouched_rule(evidence.lineage_id):
                lesson = Lesson.behind(evidence.wording, evidence.rationale, evidence.quote)
                candidate, call = self._word(lesson, thought)
                usable.append(call.error != UNUSABLE)
                if candidate:
                    replace_frame(evidence, candidate, call, progress)
        return usable + self._read_faint(thought, Admission(self, lens, progress))

    def _framed(self) -> QuerySet[Evidence]:
        """The readings that founded a proposal with a frame, unless this model has worded it."""
        return Evidence.objects.filter(
            reduce(or_, (Q(action__startswith=frame) for frame in MEANINGS)),
            origin=Origin.IMPLIED,
            status=Evidence.Status.PRESENT,
            merge_score=None,
        ).exclude(model_call__model=self.model.name, model_call__prompt_version=VERSION)

    def _word(self, lesson: Lesson, thought: Thought) -> tuple[Candidate | None, ModelCall]:
        answer, call = ask(self.model, lesson.prompt, lesson.question, about=[thought])
        candidate = lesson.read(answer)
        if fault := lesson.fault_in(candidate):
            note_fault(call, fault)
        return None if fault else candidate, call

    def _read_faint(self, thought: Thought, admission: Admission) -> list[bool]:
        """An episode too faint to give a lesson alone gives one when it has happened before."""
        calls: dict[Candidate, ModelCall] = {}
        echoes: list[tuple[Episode, Candidate]] = []
        usable = []
        for episode in _faint().filter(thought=thought):
            lesson = Lesson(_telling(episode), episode.quote, language_of(episode.quote))
            if not (repeats := _repeats(lesson, thought)):
                continue
            candidate, call = self._word(lesson, thought)
            usable.append(call.error != UNUSABLE)
            if candidate:
                calls[candidate] = call
                echoes += [(repeat, candidate) for repeat in repeats]
            elif call.error == UNUSABLE:
                calls[_fallback(episode)] = call
        admission.admit(thought, list(calls), calls)
        for repeat, candidate in echoes:
            echo = replace(candidate, quote=repeat.quote)
            admission.admit(repeat.thought, [echo], {echo: calls[candidate]})
        return usable


def _faint() -> QuerySet[Episode]:
    """Those that ended well or badly, in thoughts from which the reader proposed nothing."""
    proposed = Evidence.objects.filter(extractor=Reader.name).on_record()
    ended = Episode.objects.filter(result__in=(Result.BAD, Result.GOOD))
    return ended.exclude(thought__in=proposed.values("thought"))


def _repeats(lesson: Lesson, thought: Thought) -> list[Episode]:
    earlier = related_earlier(thought, MOST_EARLIER)
    alike = _faint().filter(thought__in=earlier, result=lesson.telling.result)
    framed = lesson.telling.lesson(lesson.language)
    return [episode for episode in alike if bears_out(_telling(episode), framed)]


def _telling(episode: Episode) -> Telling:
    return Telling(episode.situation, episode.deed, episode.ending, Result(episode.result))


def _fallback(episode: Episode) -> Candidate:
    """The raw text as a doubtful bias: with no frame to keep, the lesson would be lost."""
    text = episode.quote[:PART_LIMIT].strip()
    return Candidate(Wording("", text), text, Origin.FALLBACK, type=RuleType.BIAS)
