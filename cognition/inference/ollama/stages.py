"""The language model's pass over the thoughts that the reader has read, one stage at a time."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cognition.domain.modes import Lens
from cognition.domain.ports import Versioned
from cognition.inference.language_model import chosen
from cognition.inference.ledger import isolating, record_failure, record_read, unread
from cognition.inference.ollama.filing import Filing
from cognition.inference.ollama.lessons import Lessons
from cognition.inference.reader import Reader
from cognition.models import Reading, Thought
from cognition.rules.runs import Progress
from mindbase.locks import Lock, holding
from semantics.errors import CallFailed, ModelUnavailable
from semantics.ollama import LanguageModel

MOST_UNUSABLE_IN_A_ROW = 5
BOUNDED_SECONDS = 20
"""After this long, a bounded run starts on no further thought."""


class Stage(Versioned, Protocol):
    def worth_asking(self, thoughts: QuerySet[Thought]) -> list[int]:
        """The ids of those that it has any work on, in the order to take them."""

    def read(self, thought: Thought, lens: Lens, progress: Progress) -> list[bool]:
        """For each question that it asked, whether the answer was usable."""


def stages(model: LanguageModel) -> Sequence[Stage]:
    return Lessons(model), Filing(model)


@dataclass
class Pass:
    model: LanguageModel
    lens: Lens
    progress: Progress
    unusable_in_a_row: int = 0
    attempted: set[tuple[str, int]] = field(default_factory=set)

    def run(self, limit: int | None) -> None:
        """A pass can take hours, so a run that finds another at it leaves it to that one."""
        deadline = time.monotonic() + (BOUNDED_SECONDS if limit else inf)
        with holding(Lock.LANGUAGE_MODEL, wait=False) as ours:
            try:
                for stage, thought in islice(self._work(limit), limit) if ours else ():
                    if time.monotonic() > deadline or chosen() != self.model:
                        return
                    self._attempt(stage, thought)
                    self.progress.advance()
            except ModelUnavailable as error:
                self.progress.fail(str(error))

    def _work(self, limit: int | None) -> Iterator[tuple[Stage, Thought]]:
        """Looks again after each stage's queue, since thoughts may have arrived meanwhile."""
        while True:
            Lessons(self.model).reopen()
            queues = ((stage, self._queue(stage)) for stage in stages(self.model))
            if not (found := next((pair for pair in queues if pair[1]), None)):
                return
            stage, queue = found
            self.progress.expect(len(queue[:limit]))
            for pk in queue:
                self.attempted.add((stage.name, pk))
                yield from ((stage, still) for still in Thought.objects.believed().filter(pk=pk))

    def _queue(self, stage: Stage) -> list[int]:
        """Passes over what is not worth a call. Thoughts that have failed before come last."""
        waiting = unread(stage).exclude(pk__in=unread(Reader()).values("pk"))
        listed = list(waiting.only("pk"))
        worth = dict.fromkeys(stage.worth_asking(waiting))
        record_read(stage, (thought for thought in listed if thought.pk not in worth))
        failed = Reading.objects.filter(extractor=stage.name, version=stage.version, failures__gt=0)
        failures = dict(failed.values_list("thought", "failures"))
        fresh = (pk for pk in worth if (stage.name, pk) not in self.attempted)
        return sorted(fresh, key=lambda pk: failures.get(pk, 0))

    def _attempt(self, stage: Stage, thought: Thought) -> None:
        try:
            with isolating(stage, thought, self.progress):
                for usable in stage.read(thought, self.lens, self.progress):
                    self.unusable_in_a_row = 0 if usable else self.unusable_in_a_row + 1
                record_read(stage, [thought])
        except CallFailed as error:
            record_failure(stage, thought, str(error))
            raise
        if self.unusable_in_a_row >= MOST_UNUSABLE_IN_A_ROW:
            message = _("%(model)s gave %(count)d unusable answers in a row; try another model.")
            values = {"model": self.model.name, "count": self.unusable_in_a_row}
            raise ModelUnavailable(message % values)
