"""Active Recall: comparing a rule with the nearest ones that the mind already holds."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Self

from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Candidate, Retirement, Wording
from cognition.domain.search import rule_text
from cognition.models import Contradiction, Heuristic
from cognition.recall import pairs
from cognition.recall.edits import follow_edit
from cognition.recall.ports import PairJudge
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh
from cognition.rules.opening import unsaved_contradiction
from cognition.search.index import RULES, encoder
from cognition.search.indexing import index_rules_for
from cognition.search.neighbours import newest_vector
from cognition.search.vectors import Embedded, embed, reembed_rules, store_vectors
from mindbase.actors import INFERENCE, Actor
from mindbase.audit import Act, acting
from semantics.errors import ModelUnavailable
from semantics.weights import Floats

NEIGHBOURS = 25
SAME_WORDS = Verdict(Relation.DUPLICATE, 1.0)

judge: PairJudge = pairs


@dataclass(frozen=True, eq=False)
class Newcomer:
    """A rule as both encoders have it, which is worked out before any lock is taken."""

    embedded: Embedded
    text: str
    meaning: Floats

    @classmethod
    def of(cls, rule: Candidate | Heuristic) -> Self:
        return cls.of_all([rule])[0]

    @classmethod
    def of_all(cls, rules: Sequence[Candidate | Heuristic]) -> list[Self]:
        texts = [rule_text(rule.wording, rule.rationale) for rule in rules]
        embedded = embed([rule.wording for rule in rules])
        return [cls(*each) for each in zip(embedded, texts, encoder().encode(texts), strict=True)]

    @property
    def wording(self) -> Wording:
        return self.embedded.wording


@dataclass(frozen=True)
class Recall:
    """What was found, as it stands inside the act. In each verdict the known rule is `a`."""

    act: Act
    newcomer: Newcomer
    found: list[tuple[Heuristic, Verdict]]

    @property
    def duplicate(self) -> tuple[Heuristic, Verdict] | None:
        """The same words before a paraphrase, and an active rule before a retired one."""
        return max(
            (pair for pair in self.found if pair[1].relation == Relation.DUPLICATE),
            key=lambda pair: (
                pair[0].fingerprint == self.newcomer.wording.fingerprint,
                pair[0].active,
                pair[0].retired_as != Retirement.SUPERSEDED,
                pair[1].score,
            ),
            default=None,
        )

    def remember(self, rule: Heuristic, *, spared: Container[int] = ()) -> list[Contradiction]:
        """Make the rule one that later recalls find, and record whom it contradicts.

        A contradiction with a retired rule is recorded closed, and opens if that rule returns.
        """
        store_vectors(rule, self.newcomer.embedded)
        RULES.store([(rule.pk, part) for part in RULES.parts(rule)], self.newcomer.meaning[None])
        recorded = self.act.create_all(
            [
                unsaved_contradiction(other, rule, verdict)
                for other, verdict in self.found
                if verdict.contradicts and other.pk not in spared
            ]
        )
        return [contradiction for contradiction in recorded if contradiction.open]


def compare_wordings(a: Wording, b: Wording) -> Verdict:
    return judge.compare([(a, b)])[0]


@contextmanager
def recalling(
    actor: Actor, verb: str, newcomer: Newcomer, *, lineage_id: int | None = None
) -> Iterator[Recall]:
    """Judge the neighbours, then open an act in which no other rule has joined them meanwhile.

    A rule that already has a lineage is compared with the others, and never merged into one.
    """
    while True:
        seen = newest_vector()
        # On every turn: a process that still runs an earlier encoder may have added a rule.
        reembed_rules()
        verdicts = _judge_neighbours(newcomer, lineage_id)
        with acting(actor, verb) as act:
            if newest_vector() == seen:
                known = Heuristic.objects.recallable().filter(pk__in=verdicts).order_by("id")
                yield Recall(act, newcomer, [(other, verdicts[other.pk]) for other in known])
                return


def recall_waiting() -> list[Contradiction]:
    """Check the rules that were stored first: modifications, approved fallbacks, undone merges."""
    opened: list[Contradiction] = []
    waiting = Heuristic.objects.recallable().filter(recalled=False, active=True)
    for rule in waiting.order_by("id"):
        newcomer = Newcomer.of(rule)
        follow_edit(rule, compare_wordings)
        with recalling(INFERENCE, "recall", newcomer, lineage_id=rule.lineage_id) as recall:
            if waiting.filter(pk=rule.pk).update(recalled=True):
                rule.recalled = True
                recall.remember(rule, spared=_settled_with(rule) | _paired_with(rule))
                refresh(recall.act, rule.lineage_id)
                opened += involving(rule.lineage_id).filter(open=True)
    return opened


def recall_if_possible() -> None:
    """The owner's act stands without the models; the next inference then makes the check."""
    with suppress(ModelUnavailable):
        recall_waiting()


def _judge_neighbours(newcomer: Newcomer, lineage_id: int | None) -> dict[int, Verdict]:
    known = Heuristic.objects.recallable()
    if lineage_id is None:
        same = known.filter(fingerprint=newcomer.wording.fingerprint)
        if ids := list(same.values_list("id", flat=True)):
            return dict.fromkeys(ids, SAME_WORDS)
    others = known.filter(recalled=True).exclude(lineage=lineage_id)
    index_rules_for(newcomer.text, others)
    near = RULES.nearest(others, newcomer.meaning, NEIGHBOURS)
    ids = judge.nominate({pk: each.meaning for pk, each in near.items()})
    nominated = list(Heuristic.objects.filter(pk__in=ids).only("condition", "action"))
    verdicts = judge.compare([(other.wording, newcomer.wording) for other in nominated])
    return {other.pk: verdict for other, verdict in zip(nominated, verdicts, strict=True)}


def _settled_with(rule: Heuristic) -> set[int]:
    """Every version of the rules that this one must not be set against again."""
    settled = involving(rule.lineage_id).exclude(resolution="").select_related("a", "b")
    others = {pair.sides_from(rule.lineage_id)[1].lineage_id for pair in settled}
    return set(Heuristic.objects.filter(lineage__in=others).values_list("id", flat=True))


def _paired_with(rule: Heuristic) -> set[int]:
    return {
        *rule.contradictions_as_a.values_list("b_id", flat=True),
        *rule.contradictions_as_b.values_list("a_id", flat=True),
    }
