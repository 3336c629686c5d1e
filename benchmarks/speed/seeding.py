"""Fills an empty mind with ten years of use, a month at a time and in bulk."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

import numpy as np
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from pgvector import HalfVector

from benchmarks.speed import corpus
from cognition.domain.contradictions import Resolution
from cognition.domain.relations import Relation as Verdict
from cognition.domain.rules import Origin, Retirement, Review, RuleType, Wording
from cognition.domain.scores import Result
from cognition.domain.search import PASSAGE_SIZE, rule_text
from cognition.domain.thoughts import digest_of
from cognition.inference.ledger import record_read
from cognition.inference.reader import Reader
from cognition.models import (
    Contradiction,
    Episode,
    Evidence,
    Heuristic,
    Outcome,
    RuleVector,
    Run,
    Source,
    Thought,
    ThoughtVector,
    Tracking,
)
from cognition.notes.decisions.choice import described
from cognition.notes.decisions.reported import HEADING
from cognition.search.index import ENTITIES, EPISODES, RULES, THOUGHTS, Index, encoder
from cognition.search.vectors import parts_of
from cognition.track_record import occasions
from mindbase.actors import INFERENCE, Actor, Role
from mindbase.audit import Act
from semantics.encoder import get_encoder
from semantics.weights import Floats
from taxonomy.domain import facets
from taxonomy.domain.facets import Relation, Status
from taxonomy.domain.names import key_of
from taxonomy.models import Link, Node

OWNER = Actor(Role.OWNER, "owner")
MONTHS = 120
MONTH = timedelta(days=30)
THOUGHTS_PER_RULE = 5
PASSAGES_PER_NOTE = 10
PROJECTS = 40
CONCEPTS = 200
OPTIONS = 1000
REAL_SEARCH_VECTORS = 500
REAL_THOUGHT_VECTORS = 2000
"""The other thoughts get a noisy mix of two of these, which costs a scan just the same."""

# Of all rules:
APPROVED, REJECTED, REPEATED, DISPUTED, TRIED, PROBLEMS = 0.3, 0.1, 0.2, 0.1, 0.1, 0.05
# Of all thoughts, and then of their episodes:
EPISODIC, FOUND = 0.15, 0.3


@dataclass(frozen=True)
class Size:
    rules: int

    @property
    def thoughts(self) -> int:
        return THOUGHTS_PER_RULE * self.rules

    def __str__(self) -> str:
        return f"{self.thoughts:,} thoughts, {self.rules:,} rules"


def fill(size: Size) -> None:
    """Leaves inference nothing to do, and the invariants whole."""
    wordings, notes = corpus.rules(size.rules), corpus.notes(size.thoughts)
    months = min(MONTHS, size.rules // 10)
    began = timezone.now() - months * MONTH
    with transaction.atomic():
        seeder = Seeder(began)
        for month, numbers in enumerate(np.array_split(range(size.rules), months)):
            first, last = numbers[0], numbers[-1] + 1
            texts = notes[first * THOUGHTS_PER_RULE : last * THOUGHTS_PER_RULE]
            seeder.live(began + (month + 0.9) * MONTH, texts, wordings[first:last])
        _store_rule_vectors(wordings)
        _store_thought_vectors(corpus.text_vectors(notes[:REAL_THOUGHT_VECTORS]))
        _store_search_vectors(RULES, _ids(Heuristic), list(map(rule_text, wordings)))
        _store_search_vectors(THOUGHTS, _ids(Thought), notes)
        deeds = list(Episode.objects.values_list("deed", flat=True))
        _store_search_vectors(EPISODES, _ids(Episode), deeds)
        solving = Node.objects.filter(kind__in=(facets.PROBLEM, facets.DECISION))
        if names := dict(solving.values_list("pk", "name")):
            _store_search_vectors(ENTITIES, list(names), list(names.values()))
        _mark_as_inferred()


class Seeder:
    def __init__(self, began: datetime) -> None:
        self.chance = random.Random(0)
        self.at = began
        self.rules: list[Heuristic] = []
        self.options = [rule.action for rule in corpus.rules(OPTIONS, seed=6)]
        self.domains = list(Node.objects.visible().filter(kind=facets.DOMAIN))
        self.concepts = self._terms(facets.CONCEPT, corpus.situations(CONCEPTS))
        self.projects = self._terms(facets.PROJECT, [f"Project {n}" for n in range(PROJECTS)])

    def act(self, verb: str, actor: Actor = INFERENCE) -> Act:
        """Made by hand, since `acting` dates everything to the present."""
        return Act(uuid4(), actor, verb, self.at)

    def some(self, rows: Sequence[Any], share: float) -> list[Any]:
        return self.chance.sample(rows, round(share * len(rows)))

    def live(self, at: datetime, texts: list[str], wordings: Sequence[Wording]) -> None:
        self.at = at
        for number, wording in enumerate(wordings):
            texts[number * THOUGHTS_PER_RULE] += f" {wording.condition} {wording.action}"
        thoughts = self._import(texts)
        rules = self._propose(wordings, thoughts)
        self._record_problems(self.some(thoughts, PROBLEMS / THOUGHTS_PER_RULE))
        self._review(rules)
        active = [rule for rule in rules if rule.active]
        self._dispute(self.some(active, DISPUTED))
        self._try_out(self.some(active, TRIED))
        self._tell(self.some(thoughts, EPISODIC))
        self.rules += active
        counts = {"total": len(texts), "done": len(texts), "rules": len(rules), "backend": 0}
        times = {"started_at": at, "finished_at": at}
        Run.objects.create(kind=Run.Kind.INFER, status=Run.Status.DONE, **counts, **times)

    def _terms(self, kind: str, names: list[str]) -> list[Node]:
        keyed = {key_of(name): name for name in names}
        terms = [Node(kind=kind, name=name, key=key) for key, name in keyed.items()]
        return self.act("add_term", OWNER).create_all(terms)

    def _import(self, texts: list[str]) -> list[Thought]:
        thoughts = []
        for start in range(0, len(texts), PASSAGES_PER_NOTE):
            passages = texts[start : start + PASSAGES_PER_NOTE]
            title = " ".join(passages[-1].split()[:4])
            note = Source(
                path=f"{title}.md",
                title=title,
                format="markdown",
                text="\n\n".join(passages),
                passages=len(passages),
            )
            shared = {
                "note": note,
                "source": note.path,
                "headings": [title],
                "project": self.chance.choice(self.projects),
                "timestamp": self.at - self.chance.random() * MONTH,
                "created_at": self.at,
            }
            thoughts += [
                Thought(content=text, digest=digest_of(text), position=position, **shared)
                for position, text in enumerate(passages)
            ]
        Source.objects.bulk_create([t.note for t in thoughts[::PASSAGES_PER_NOTE] if t.note])
        self.act("import", OWNER).create_all(thoughts)
        record_read(Reader(), thoughts)
        return thoughts

    def _propose(self, wordings: Sequence[Wording], thoughts: list[Thought]) -> list[Heuristic]:
        act, origins = self.act("propose"), thoughts[::THOUGHTS_PER_RULE]
        rules = [self._rule(wording) for wording in wordings]
        nodes = self._entities(facets.HEURISTIC, map(str, rules), origins, Status.SUGGESTED)
        for rule, node in zip(rules, nodes, strict=True):
            rule.lineage = node
        act.create_all(rules)
        pairs = zip(rules, origins, strict=True)
        act.create_all([self._quote(rule, thought, rule.action) for rule, thought in pairs])
        repeats = zip(self.some(rules, REPEATED), thoughts[1::THOUGHTS_PER_RULE], strict=False)
        act.create_all([self._quote(rule, t, t.content, merge_score=0.9) for rule, t in repeats])
        return rules

    def _rule(self, wording: Wording) -> Heuristic:
        return Heuristic(
            condition=wording.condition,
            action=wording.action,
            fingerprint=wording.fingerprint,
            type=self.chance.choices(list(RuleType), weights=(12, 3, 3, 1, 1))[0],
            origin=Origin.STATED,
            confidence=round(self.chance.uniform(0.5, 0.7), 2),
            utility=0.5,
            recalled=True,
            created_at=self.at,
        )

    def _quote(self, rule: Heuristic, thought: Thought, quote: str, **more: Any) -> Evidence:
        worded = {name: getattr(rule, name) for name in ("condition", "action", "origin")}
        return Evidence(
            lineage=rule.lineage, heuristic=rule, thought=thought, quote=quote, **worded, **more
        )

    def _entities(
        self, kind: str, names: Iterable[str], origins: list[Thought], status: Status
    ) -> list[Node]:
        """Each has a context and a domain, and every second one an identity."""
        act, links = self.act("suggest"), []
        confirmed = status == Status.CONFIRMED
        state = {"confirmed": confirmed, "shared": confirmed, "noted_at": self.at}
        nodes = [Node(kind=kind, name=name, **state) for name in names]
        for node in nodes if kind == facets.DECISION else ():
            chosen, *rejected = self.chance.sample(self.options, 3)
            node.description = described(chosen, HEADING, rejected)
        act.create_all(nodes)
        for node, thought in zip(nodes, origins, strict=True):
            targets = {Relation.IN_DOMAIN: self.chance.choice(self.domains)}
            if confirmed or node.pk % 2:
                targets[Relation.INSTANCE_OF] = self.chance.choice(self.concepts)
            links += [
                Link(source=node, relation=Relation.BELONGS_TO, target=thought.project),
                *(
                    Link(source=node, relation=r, target=t, status=status)
                    for r, t in targets.items()
                ),
            ]
        act.create_all(links)
        return nodes

    def _record_problems(self, thoughts: list[Thought]) -> None:
        names = [thought.content[:80] for thought in thoughts]
        problems = self._entities(facets.PROBLEM, names, thoughts, Status.CONFIRMED)
        decisions = self._entities(facets.DECISION, names[::2], thoughts[::2], Status.CONFIRMED)
        solved = zip(problems[::2], decisions, strict=True)
        self.act("add_link", OWNER).create_all(
            [Link(source=one, relation=Relation.SOLVED_BY, target=other) for one, other in solved]
        )

    def _review(self, rules: list[Heuristic]) -> None:
        approved = self.some(rules, APPROVED)
        rejected = self.some([rule for rule in rules if rule not in approved], REJECTED)
        act = self.act("approve", OWNER)
        act.change_all(approved, review=Review.APPROVED, confidence=0.8, utility=0.7)
        act.change_all([rule.lineage for rule in approved], confirmed=True, shared=True)
        act = self.act("reject", OWNER)
        retired = {"active": False, "retired_as": Retirement.REJECTED}
        act.change_all(rejected, review=Review.REJECTED, **retired)
        act.change_all([rule.lineage for rule in rejected], active=False)

    def _dispute(self, rules: list[Heuristic]) -> None:
        """Each against a rule of an earlier month. The owner settles a third."""
        rivals = self.chance.sample(self.rules, min(len(rules), len(self.rules)))
        pairs = [
            Contradiction(a=a, b=b, kind=Verdict.CONFLICT, score=0.9, created_at=self.at)
            for a, b in zip(rivals, rules, strict=False)
        ]
        self.act("propose").create_all(pairs)
        settled = {"open": False, "resolution": Resolution.EXCEPTION, "winner": "b"}
        self.act("resolve", OWNER).change_all([p for p in pairs if p.pk % 3 == 0], **settled)

    def _try_out(self, rules: list[Heuristic]) -> None:
        report = {"followed": True, "result": Result.GOOD, "happened_at": self.at}
        statuses = (Outcome.Status.CONFIRMED, Outcome.Status.PENDING)
        self.act("outcome", OWNER).create_all(
            [
                Outcome(lineage=r.lineage, heuristic=r, status=statuses[r.pk % 2], **report)
                for r in rules
            ]
        )

    def _tell(self, thoughts: list[Thought]) -> None:
        """Episodes, in some of which the track record found a rule of an earlier month."""
        Episode.objects.bulk_create(
            Episode(thought=t, deed=t.content[:80], quote=t.content, result=Result.GOOD)
            for t in thoughts
        )
        approved = [rule for rule in self.rules if rule.review == Review.APPROVED]
        found = self.some(thoughts, FOUND) if approved else []
        report = {"result": Result.GOOD, "status": Outcome.Status.PENDING, "score": 0.8}
        self.act("outcome").create_all(
            [
                Outcome(
                    lineage=rule.lineage,
                    heuristic=rule,
                    thought=thought,
                    quote=thought.content,
                    followed=thought.pk % 4 > 0,
                    happened_at=thought.timestamp or self.at,
                    **report,
                )
                for thought, rule in zip(
                    found, self.chance.choices(approved, k=len(found)), strict=True
                )
            ]
        )


def _mark_as_inferred() -> None:
    Node.objects.update(classified_at=timezone.now())
    event, episode = occasions.latest()
    mark = {"judge": occasions.judge_version(), "through_event": event, "through_episode": episode}
    Tracking.objects.bulk_create(
        Tracking(heuristic=r, **mark) for r in Heuristic.objects.approved()
    )


def _store_rule_vectors(wordings: Sequence[Wording]) -> None:
    vectors = corpus.text_vectors(parts_of(wordings)).reshape(len(wordings), 2, -1)
    rules = zip(_ids(Heuristic), vectors, strict=True)
    rows = (
        (pk, part, vector)
        for pk, parts in rules
        for part, vector in zip(RuleVector.Part.values, parts, strict=True)
    )
    _copy(RuleVector, {"heuristic_id": "int8", "part": "int2"}, rows)


def _store_thought_vectors(real: Floats) -> None:
    ids = _ids(Thought)
    _copy(ThoughtVector, {"thought_id": "int8"}, zip(ids, _mixed(real, len(ids)), strict=True))


def _store_search_vectors(index: Index, ids: Sequence[int], texts: Sequence[str]) -> None:
    vectors = _mixed(encoder().encode(texts[:REAL_SEARCH_VECTORS]), len(ids), noise=0.005)
    rows = ((pk, 0, PASSAGE_SIZE, vector) for pk, vector in zip(ids, vectors, strict=True))
    columns = {"row_id": "int8", "start": "int4", '"end"': "int4"}
    _copy(index.vectors.model, columns, rows, encoder().identity)


def _mixed(real: Floats, count: int, noise: float = 0.03) -> Floats:
    """The real vectors, then blends of them."""
    chance = np.random.default_rng(0)
    mixed: Floats = real[chance.integers(len(real), size=(2, count))].sum(axis=0)
    mixed += noise * chance.standard_normal(mixed.shape, dtype=np.float32)
    mixed /= np.linalg.norm(mixed, axis=1, keepdims=True)
    mixed[: len(real)] = real
    return mixed


def _ids(model: type[Model]) -> list[int]:
    return list(model._default_manager.order_by("pk").values_list("pk", flat=True))


def _copy(
    model: type[Model], columns: dict[str, str], rows: Iterable[tuple[Any, ...]], identity: str = ""
) -> None:
    """Each row holds these columns, then its vector."""
    table = f"{model._meta.db_table} ({', '.join(columns)}, vector, encoder)"
    with connection.cursor() as cursor, cursor.copy(f"COPY {table} FROM STDIN BINARY") as copy:
        copy.set_types([*columns.values(), "bytea", "varchar"])
        for *values, vector in rows:
            copy.write_row(
                (*values, HalfVector(vector).to_binary(), identity or get_encoder().identity)
            )
