"""How a candidate enters the mind: as evidence for a known rule, or as a new proposal."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from cognition.domain.episodes import frame_of
from cognition.domain.modes import Lens
from cognition.domain.ports import Versioned
from cognition.domain.rules import Candidate, Origin, Retirement, Review
from cognition.inference.giving_way import give_way, uncount
from cognition.inference.ledger import NoLongerBelieved
from cognition.models import Evidence, Heuristic, ModelCall, Thought
from cognition.recall.comparing import Newcomer, recalling
from cognition.rules.derived import count_in, refresh
from cognition.rules.lineages import add_evidence, start_lineage
from cognition.rules.modes import passing
from cognition.rules.rejections import was_rejected
from cognition.rules.runs import Progress
from cognition.rules.withdrawal import untouched_rule, withdraw_if_untouched
from mindbase.actors import INFERENCE
from mindbase.audit import Act, acting

RELEASE_BATCH = 1000


@dataclass(frozen=True)
class Admission:
    """The terms on which one extractor's candidates enter during one run."""

    extractor: Versioned
    lens: Lens
    progress: Progress
    newcomers: Mapping[Candidate, Newcomer] = field(default_factory=dict)

    def expecting(self, candidates: Sequence[Candidate]) -> Self:
        """Encodes them together, which takes a fraction of the time of one after another."""
        # After a failure each is encoded alone, which finds the one at fault.
        with suppress(Exception):
            encoded = Newcomer.of_all(candidates)
            return replace(self, newcomers=dict(zip(candidates, encoded, strict=True)))
        return self

    def admit(
        self,
        thought: Thought,
        candidates: Sequence[Candidate],
        calls: Mapping[Candidate, ModelCall] | None = None,
    ) -> None:
        """Safe to repeat. A candidate whose quote is not in the thought is dropped."""
        quoted = [c for c in candidates if c.quote and c.quote in thought.content]
        for candidate in self._not_yet_read(thought, quoted):
            provenance = {
                "extractor": self.extractor.name,
                "extractor_version": self.extractor.version,
                "model_call": (calls or {}).get(candidate),
            }
            if candidate.origin == Origin.FALLBACK:
                self._admit_fallback(thought, candidate, provenance)
            else:
                self._admit_rule(thought, candidate, provenance)

    def _admit_rule(
        self, thought: Thought, candidate: Candidate, provenance: dict[str, Any]
    ) -> None:
        newcomer = self.newcomers.get(candidate) or Newcomer.of(candidate)
        with recalling(INFERENCE, "propose", newcomer) as recall:
            _require_believed(thought)
            if recall.duplicate:
                known, verdict = recall.duplicate
                if not _says_it_better(candidate, known):
                    merged = {**provenance, "merge_score": verdict.score}
                    self._merge(known, thought, candidate, merged)
                    return
            rule = self._propose(recall.act, thought, candidate, provenance, recalled=True)
            self.progress.contradiction_ids += [opened.pk for opened in recall.remember(rule)]
            if recall.duplicate:
                give_way(recall.act, known, rule, verdict.score)
                uncount(known, self.progress)
                self.progress.run.merged += 1

    def _admit_fallback(
        self, thought: Thought, candidate: Candidate, provenance: dict[str, Any]
    ) -> None:
        with acting(INFERENCE, "propose") as act:
            same = Heuristic.objects.filter(
                origin=Origin.FALLBACK, fingerprint=candidate.wording.fingerprint, erased=False
            ).exclude(retired_as=Retirement.WITHDRAWN)
            _require_believed(thought)
            if known := same.first():
                self._merge(known, thought, candidate, {**provenance, "merge_score": 1.0})
            else:
                self._propose(act, thought, candidate, provenance, recalled=False)

    def _propose(
        self,
        act: Act,
        thought: Thought,
        candidate: Candidate,
        provenance: dict[str, Any],
        *,
        recalled: bool,
    ) -> Heuristic:
        rule = start_lineage(act, candidate, thought=thought, lens=self.lens, recalled=recalled)
        add_evidence(act, rule, thought, candidate, **provenance)
        if was_rejected(candidate.wording):
            act.change(rule, review=Review.REJECTED, active=False, retired_as=Retirement.REJECTED)
            refresh(act, rule.lineage_id)
        else:
            self.progress.rule_ids.append(rule.pk)
        return rule

    def _merge(
        self, known: Heuristic, thought: Thought, candidate: Candidate, provenance: dict[str, Any]
    ) -> None:
        with acting(INFERENCE, "merge") as act:
            if quote := add_evidence(act, known, thought, candidate, **provenance):
                count_in(act, quote)
                self.progress.run.merged += 1

    def _not_yet_read(self, thought: Thought, candidates: list[Candidate]) -> list[Candidate]:
        """Drop what an earlier reading already gave, and withdraw what this one improves on."""
        earlier = list(thought.evidence.filter(extractor=self.extractor.name).on_record())
        by_words = {(c.wording, c.rationale): c for c in candidates}
        known, reviewed = set(), []
        for evidence in earlier:
            if evidence.extractor_version == self.extractor.version:
                known.add(evidence.wording)
            elif same := by_words.get((evidence.wording, evidence.rationale)):
                known.add(evidence.wording)
                Heuristic.objects.filter(pk=evidence.heuristic_id).update(clarity=same.clarity)
            elif _was_worded(evidence) or not _withdraw_if_untouched(evidence):
                reviewed.append(evidence.quote)
        return [
            candidate
            for candidate in candidates
            if candidate.wording not in known
            and not any(_overlap(candidate.quote, quote, thought.content) for quote in reviewed)
        ]


def _says_it_better(candidate: Candidate, known: Heuristic) -> bool:
    """A rule in the owner's own words beats a lesson that was only implied."""
    return (
        (candidate.origin, known.origin) == (Origin.STATED, Origin.IMPLIED)
        and untouched_rule(known.lineage_id) == known
        and not was_rejected(candidate.wording)
    )


def _overlap(one: str, other: str, text: str) -> bool:
    """Whether two quotes share any of the text, as two cuts of one sentence do."""
    first, second = text.find(one), text.find(other)
    return 0 <= second < first + len(one) and first < second + len(other)


def release_held(lens: Lens) -> int:
    """Admit the held rules that this lens allows."""
    allowed = Heuristic.objects.filter(passing(lens.admission), held=True, active=True)
    released = 0
    while allowed.exists():
        with acting(INFERENCE, "admit") as act:
            released += act.change_all(allowed[:RELEASE_BATCH], held=False)
    return released


def _require_believed(thought: Thought) -> None:
    if not thought.is_still_believed():
        raise NoLongerBelieved


def _was_worded(evidence: Evidence) -> bool:
    """Whether a language model's wording has taken the place of its frame."""
    rule = evidence.heuristic
    worded = rule.origin == Origin.IMPLIED and not frame_of(rule.action)
    return bool(frame_of(evidence.action) and (worded or evidence.model_call_id))


def _withdraw_if_untouched(evidence: Evidence) -> bool:
    with acting(INFERENCE, "reread") as act:
        return withdraw_if_untouched(act, evidence)
