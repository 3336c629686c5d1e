"""How well the rules of a view fit one text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest

from django.db.models import QuerySet

from cognition.consult.query import Query
from cognition.consult.view import View
from cognition.domain import consult
from cognition.domain.relevance import Signs, backed, odds_unread
from cognition.domain.rules import Wording
from cognition.models import Heuristic, Thought
from cognition.recall import stances
from cognition.rules.lookup import quotes_of
from cognition.search import overlap
from cognition.search.index import RULES, THOUGHTS
from cognition.search.indexing import index_rules_for, index_thoughts_for

BY_MEANING, BY_WORDS = 24, 8
MOST_PASSAGES = 200


@dataclass(frozen=True)
class Match:
    rule: Heuristic
    signs: Signs
    standing: float
    """Its rank in the mode, in 0..1."""

    @property
    def score(self) -> float:
        return round(consult.score(self.signs.relevance, self.standing), 3)

    @property
    def order(self) -> tuple[float, float, int]:
        return -self.score, -self.signs.odds, self.rule.pk


@dataclass(frozen=True)
class Nominee:
    """A rule with the signs that cost no reading, and the text to read it against."""

    rule: Heuristic
    meaning: float
    words: float
    text: str


class Matcher:
    def __init__(self, view: View, text: str) -> None:
        self.view, self.query = view, Query(text)

    def applying(self, rules: QuerySet[Heuristic], most: int) -> list[Match]:
        """Those of the best that clear the bar. One that no reading could lift is not read."""
        hopeful = [
            one for one in self._likeliest(rules, most) if Signs(one.meaning, one.words, 1).applies
        ]
        return [match for match in self._read(hopeful) if match.signs.applies]

    def best(self, rules: QuerySet[Heuristic], most: int) -> list[Match]:
        """The `most` likeliest rules, read and ranked."""
        return self._read(self._likeliest(rules, most))

    def each(self, ids: Collection[int]) -> list[Match]:
        return self._read(self._nominees(ids))

    def meets(self, condition: str) -> bool:
        return stances.meets(self.query.readable, condition) >= consult.HOLDS

    @cached_property
    def _words(self) -> dict[int, float]:
        """A topic is a note's heading, so it does not count for agents."""
        columns = overlap.WORDING if self.view.for_agent else overlap.RULE_COLUMNS
        wanted = self.query.stems
        rows = overlap.holding_any(self.view.rules(), wanted, overlap.RULE_COLUMNS)
        texts = {pk: " ".join(parts) for pk, *parts in rows.values_list("id", *columns)}
        return overlap.overlaps(wanted, texts, self.view.size)

    def _likeliest(self, rules: QuerySet[Heuristic], most: int) -> list[Nominee]:
        if not rules.exists():
            return []
        index_rules_for(self.query.text, rules)
        sharing = sorted(rules.filter(pk__in=self._words).values_list("id", flat=True))
        ids = {
            *self.query.nearest(RULES, rules, BY_MEANING),
            *nlargest(BY_WORDS, sharing, self._words.__getitem__),
        }
        return nlargest(most, self._nominees(ids), lambda one: odds_unread(one.meaning, one.words))

    def _nominees(self, ids: Collection[int]) -> list[Nominee]:
        if not ids:
            return []
        chosen = Heuristic.objects.filter(pk__in=ids)
        index_rules_for(self.query.text, chosen)
        found = self.query.nearest(RULES, chosen, len(ids))
        rules = self.view.load(sorted(found))
        evidence = {} if self.view.for_agent else self._evidence(rules)
        nominees = []
        for rule in rules:
            near, text = found[rule.pk]
            meaning = backed(near.meaning, evidence.get(rule.pk, 0))
            nominees.append(Nominee(rule, round(meaning, 4), self._words.get(rule.pk, 0), text))
        return nominees

    def _evidence(self, rules: Sequence[Heuristic]) -> dict[int, float]:
        """For each rule, how near the nearest of the passages that gave it lies."""
        gave = [(rule.pk, quote.thought_id) for rule in rules for quote in quotes_of(rule)]
        thoughts = Thought.objects.filter(pk__in={thought for _, thought in gave}, erased=False)
        index_thoughts_for(self.query.text, thoughts)
        found = self.query.nearest(THOUGHTS, thoughts, MOST_PASSAGES)
        return dict(sorted((pk, found[t][0].meaning) for pk, t in gave if t in found))

    def _read(self, nominees: Sequence[Nominee]) -> list[Match]:
        lens = self.view.lens
        readings = stances.apply([(one.text, self._as_read(one.rule)) for one in nominees])
        matches = [
            Match(
                one.rule,
                Signs(one.meaning, one.words, round(reading, 3)),
                round(lens.rank(one.rule) / (1 + lens.boost), 3),
            )
            for one, reading in zip(nominees, readings, strict=True)
        ]
        return sorted(matches, key=lambda match: match.order)

    def _as_read(self, rule: Heuristic) -> Wording:
        """A heading may say when an unconditional rule holds."""
        return Wording(rule.condition or ("" if self.view.for_agent else rule.topic), rule.action)
