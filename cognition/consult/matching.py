"""How well the rules of a view fit one text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest

from django.db.models import QuerySet

from cognition.consult import situations
from cognition.consult.nominees import as_stored, nearest_in_meaning, sharing_words, unembedded
from cognition.consult.situations import Nominee, Vector
from cognition.consult.view import View
from cognition.domain import consult
from cognition.domain.bearing import Bearing, promise
from cognition.domain.rules import Wording
from cognition.models import Heuristic
from cognition.rules.lookup import quotes_of
from semantics.encoder import get_encoder

WINDOW = 160
BY_WORDS = 30
QUOTES_A_RULE = 2


@dataclass(frozen=True)
class Match:
    rule: Heuristic
    bearing: Bearing
    standing: float
    """Its rank in the mode, in 0..1."""

    @property
    def score(self) -> float:
        return round(consult.score(self.bearing.relevance, self.standing), 3)

    @property
    def order(self) -> tuple[float, int]:
        return -self.score, self.rule.pk


class Shelf:
    """What every text of one request needs to know of the view."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.size = view.rules().count()

    @cached_property
    def unembedded(self) -> dict[int, Vector]:
        return unembedded(self.view.rules())


class Matcher:
    """Finds rules by each part of a text, and reads them against all of it if it is short."""

    def __init__(self, shelf: Shelf, text: str) -> None:
        self.shelf, self.view = shelf, shelf.view
        parts = list(situations.windows(text, WINDOW))
        self._whole = [text] if len(text) <= situations.LONGEST else []
        self._windows = list(dict.fromkeys([*self._whole, *parts]))
        self._vectors = [as_stored(vector) for vector in situations.seek(self._windows)]
        self._words = sharing_words(self.view, text, shelf.size)

    def best(self, rules: QuerySet[Heuristic], most: int) -> list[Match]:
        """The `most` rules that promise most, read and ranked."""
        near = self._meanings(rules, most) | self._meanings(self._wordiest(rules), BY_WORDS)
        promises = {
            pk: promise(meaning, self._words.get(pk, 0))
            for pk, (meaning, _) in sorted(near.items())
            if meaning >= consult.LEAST_MEANING or pk in self._words
        }
        read = self._read({pk: near[pk] for pk in nlargest(most, promises, promises.__getitem__)})
        return sorted(read, key=lambda match: match.order)

    def each(self, ids: Collection[int]) -> list[Match]:
        return self._read(self._meanings(Heuristic.objects.filter(pk__in=ids), len(ids)))

    def meets(self, condition: str) -> bool:
        return situations.holds(self._whole or self._windows, condition) >= consult.HOLDS

    def _wordiest(self, rules: QuerySet[Heuristic]) -> QuerySet[Heuristic]:
        ids = sorted(rules.filter(pk__in=self._words).values_list("id", flat=True))
        return Heuristic.objects.filter(pk__in=nlargest(BY_WORDS, ids, self._words.__getitem__))

    def _meanings(self, rules: QuerySet[Heuristic], most: int) -> dict[int, tuple[float, int]]:
        """The rules nearest to each window, with their meaning for the nearest and its number."""
        spare = self.shelf.unembedded
        unstored = list(rules.filter(pk__in=spare).values_list("id", flat=True))
        found: dict[int, tuple[float, int]] = {}
        for window, vector in enumerate(self._vectors):
            near = nearest_in_meaning(rules, vector, most)
            near |= {pk: float(spare[pk] @ vector) for pk in unstored}
            for pk, meaning in near.items():
                found[pk] = max(found.get(pk, (0.0, 0)), (round(meaning, 3), window))
        return found

    def _read(self, near: dict[int, tuple[float, int]]) -> list[Match]:
        lens = self.view.lens
        return [
            Match(
                rule,
                self._bearing(rule, *near[rule.pk]),
                round(lens.rank(rule) / (1 + lens.boost), 3),
            )
            for rule in self.view.load(near)
        ]

    def _bearing(self, rule: Heuristic, meaning: float, window: int) -> Bearing:
        text = self._windows[0 if self._whole else window]
        nominee = Nominee(text, rule.wording, meaning, self._words.get(rule.pk, 0))
        readings = [nominee] if self.view.for_agent else self._with_notes(nominee, rule, window)
        return max(situations.read(readings), key=lambda bearing: bearing.relevance)

    def _with_notes(self, nominee: Nominee, rule: Heuristic, window: int) -> Sequence[Nominee]:
        """A quote in other words may lie nearer. A heading may say when a standing rule holds."""
        quotes = [q.quote for q in quotes_of(rule) if q.quote and rule.action not in q.quote]
        nearness = get_encoder().encode(quotes[:QUOTES_A_RULE]) @ self._vectors[window]
        nominee = replace(nominee, meaning=round(float(nearness.max(initial=nominee.meaning)), 3))
        if rule.condition or not rule.topic:
            return [nominee]
        return [nominee, replace(nominee, wording=Wording(rule.topic, rule.action))]
