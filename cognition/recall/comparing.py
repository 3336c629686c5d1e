"""Active Recall: comparing a rule with the nearest ones that the mind already holds."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from cognition.domain.relations import Relation, Verdict
from cognition.domain.rules import Retirement, Wording
from cognition.models import Contradiction, Heuristic
from cognition.recall import pairs
from cognition.recall.edits import follow_edit
from cognition.recall.neighbours import nearest_rules, newest_vector
from cognition.recall.pairs import Embedded, embed
from cognition.recall.ports import PairJudge
from cognition.recall.vectors import reembed_rules, store_vectors
from cognition.rules.contradictions import involving
from cognition.rules.derived import refresh
from cognition.rules.opening import unsaved_contradiction
from mindbase.actors import INFERENCE, Actor
from mindbase.audit import Act, acting
from semantics.errors import ModelUnavailable

SAME_WORDS = Verdict(Relation.DUPLICATE, 1.0)

judge: PairJudge = pairs


@dataclass(frozen=True)
class Recall:
    """What was found, as it stands inside the act. In each verdict the known rule is `a`."""

    act: Act
    embedded: Embedded
    found: list[tuple[Heuristic, Verdict]]

    @property
    def duplicate(self) -> tuple[Heuristic, Verdict] | None:
        """The same words before a paraphrase, and an active rule before a retired one."""
        return max(
            (pair for pair in self.found if pair[1].relation == Relation.DUPLICATE),
            key=lambda pair: (
                pair[0].fingerprint == self.embedded.wording.fingerprint,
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
        store_vectors(rule, self.embedded)
        recorded = self.act.create_all(
            [
                unsaved_contradiction(other, rule, verdict)
                for other, verdict in self.found
                if verdict.contradicts and other.pk not in spared
            ]
        )
        return [contradiction for contradiction in recorded if contradiction.open]


def compare_wordings(a: Wording, b: Wording) -> Verdict:
    first, second = embed([a, b])
    return judge.compare([(first, second)])[0]


@contextmanager
def recalling(
    actor: Actor, verb: str, embedded: Embedded, *, lineage_id: int | None = None
) -> Iterator[Recall]:
    """Judge the neighbours, then open an act in which no other rule has joined them meanwhile.

    A rule that already has a lineage is compared with the others, and never merged into one.
    """
    while True:
        seen = newest_vector()
        # On every turn: a process that still runs an earlier encoder may have added a rule.
        reembed_rules()
        verdicts = _judge_neighbours(embedded, lineage_id)
        with acting(actor, verb) as act:
            if newest_vector() == seen:
                known = Heuristic.objects.recallable().filter(pk__in=verdicts).order_by("id")
                yield Recall(act, embedded, [(rule, verdicts[rule.pk]) for rule in known])
                return


def recall_waiting() -> list[Contradiction]:
    """Check the rules that were stored first: modifications, approved fallbacks, undone merges."""
    opened: list[Contradiction] = []
    waiting = Heuristic.objects.recallable().filter(recalled=False, active=True)
    for rule in waiting.order_by("id"):
        [embedded] = embed([rule.wording])
        follow_edit(rule, compare_wordings)
        with recalling(INFERENCE, "recall", embedded, lineage_id=rule.lineage_id) as recall:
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


def _judge_neighbours(embedded: Embedded, lineage_id: int | None) -> dict[int, Verdict]:
    if lineage_id is None:
        same = Heuristic.objects.recallable().filter(fingerprint=embedded.wording.fingerprint)
        if ids := list(same.values_list("id", flat=True)):
            return dict.fromkeys(ids, SAME_WORDS)
    near = list(nearest_rules(embedded, outside_lineage=lineage_id).items())
    nominated = [near[n] for n in judge.nominate(embedded, [other for _, other in near])]
    verdicts = judge.compare([(other, embedded) for _, other in nominated])
    return {pk: verdict for (pk, _), verdict in zip(nominated, verdicts, strict=True)}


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
