"""The aggressive pass: a language model reads each thought, newest first."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from math import inf
from textwrap import shorten

from django.utils.translation import gettext as _

from cognition.domain.ports import Excerpt
from cognition.domain.rules import Candidate, Origin
from cognition.inference.admission import Admission
from cognition.inference.language_model import ask, chosen, note_fault
from cognition.inference.ledger import isolating, newest_unread, record_failure, record_read, unread
from cognition.inference.ollama import ImpliedExtractor
from cognition.inference.ollama.advising import classify_thought
from cognition.inference.ollama.rules import MOST_EARLIER, PROMPT, Findings, questions_about
from cognition.models import Evidence, ModelCall, Thought
from cognition.recall.neighbours import related_earlier
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from mindbase.locks import Lock, holding
from semantics.errors import CallFailed, ModelUnavailable
from taxonomy.domain.facets import DECISION, PROBLEM, Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.models import Node
from taxonomy.services.entities import record_entity
from taxonomy.services.vocabulary import project_named

MOST_UNUSABLE_IN_A_ROW = 5
BOUNDED_SECONDS = 20
"""After this long, a bounded run starts on no further thought."""


@dataclass
class ImpliedPass:
    extractor: ImpliedExtractor
    admission: Admission
    unusable_in_a_row: int = 0
    unfinished: set[int] = field(default_factory=set)

    def run(self, limit: int | None) -> None:
        """A pass can take hours, so a run that finds another at it leaves it to that one."""
        with holding(Lock.LANGUAGE_MODEL, wait=False) as ours:
            try:
                for thought in self._queue(limit) if ours else ():
                    self._attempt(thought)
            except ModelUnavailable as error:
                self.admission.progress.fail(str(error))

    def _queue(self, limit: int | None) -> Iterator[Thought]:
        """Asks anew each time: a thought may arrive, or the owner turn the pass off, meanwhile."""
        self.admission.progress.expect(unread(self.extractor)[:limit].count())
        deadline = time.monotonic() + (BOUNDED_SECONDS if limit else inf)
        for _turn in islice(count(), limit):
            thought = newest_unread(self.extractor).exclude(pk__in=self.unfinished).first()
            if thought is None or time.monotonic() > deadline or chosen() != self.extractor.model:
                return
            yield thought
            self.admission.progress.advance()

    def _attempt(self, thought: Thought) -> None:
        self.unfinished.add(thought.pk)
        try:
            with isolating(self.extractor, thought, self.admission.progress):
                self._read(thought)
                record_read(self.extractor, [thought])
                self.unfinished.remove(thought.pk)
        except CallFailed as error:
            record_failure(self.extractor, thought, str(error))
            raise
        if self.unusable_in_a_row >= MOST_UNUSABLE_IN_A_ROW:
            message = _("%(model)s gave %(count)d unusable answers in a row; try another model.")
            values = {"model": self.extractor.model.name, "count": self.unusable_in_a_row}
            raise ModelUnavailable(message % values)

    def _read(self, thought: Thought) -> None:
        earlier = related_earlier(thought, MOST_EARLIER)
        excerpt = Excerpt(thought.content, tuple(thought.headings))
        readings = []
        for question in questions_about(excerpt, [other.content for other in earlier]):
            answer, call = ask(
                self.extractor.model, PROMPT, str(question), about=[thought, *earlier]
            )
            findings = question.read(answer)
            self.unusable_in_a_row = 0 if findings else self.unusable_in_a_row + 1
            if findings is None:
                note_fault(call, "The answer was unusable.")
            elif findings.dropped:
                note_fault(call, "A rule was dropped: it misquoted or translated the note.")
            readings.append((findings or Findings([question.fallback]), call))
        self._admit(thought, earlier, readings)
        _propose_entities(
            thought, {k: v for found, _call in readings for k, v in found.entities.items()}
        )
        classify_thought(self.extractor.model, thought)

    def _admit(
        self, thought: Thought, earlier: list[Thought], readings: list[tuple[Findings, ModelCall]]
    ) -> None:
        stated = thought.evidence.filter(origin=Origin.STATED, status=Evidence.Status.PRESENT)
        quoted = list(stated.values_list("quote", flat=True))
        calls = {
            candidate: call
            for findings, call in readings
            for candidate in findings.candidates
            if not _restates(candidate, quoted)
        }
        self.admission.admit(thought, list(calls), calls)
        for findings, call in readings:
            for position, echo in findings.echoes:
                if any(echo.wording == candidate.wording for candidate in calls):
                    self.admission.admit(earlier[position], [echo], {echo: call})


def _restates(candidate: Candidate, stated_quotes: list[str]) -> bool:
    """A sentence that states a rule has given it already, in the writer's own words."""
    return candidate.origin == Origin.IMPLIED and any(candidate.quote in q for q in stated_quotes)


def _propose_entities(thought: Thought, quotes: dict[str, str]) -> None:
    if not quotes:
        return
    with acting(INFERENCE, "propose"):
        if not thought.is_still_believed():
            return
        project = thought.project or project_named(actor=INFERENCE, name="")
        facets: dict[str, list[Node]] = {Relation.BELONGS_TO: [project]}
        for kind in (DECISION, PROBLEM):
            if kind in quotes:
                entity = record_entity(
                    actor=INFERENCE,
                    kind=kind,
                    name=shorten(quotes[kind], NAME_LIMIT, placeholder="…"),
                    description=quotes[kind],
                    facets=facets,
                    confirmed=False,
                    noted_at=thought.timestamp,
                    origin=thought.pk,
                )
                if entity.active:
                    facets = {**facets, Relation.SOLVED_BY: [entity]}
