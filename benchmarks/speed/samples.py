"""Values for the $names in `calls.toml`. No row is given twice, since most calls change theirs."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone

from benchmarks.speed import corpus
from benchmarks.speed.seeding import OWNER
from cognition.models import Contradiction, Evidence, Heuristic, Outcome, Source, Thought
from cognition.notes.adding import add_thought
from cognition.review.feedback import give_feedback
from cognition.review.queue import pile
from mindbase.actors import Actor, Role
from mindbase.pages import PAGE_SIZE
from taxonomy.domain import facets
from taxonomy.models import Link, Node
from taxonomy.queries.discoveries import find_discoveries

SUPPLY = 500


class Samples:
    def __init__(self, folder: Path) -> None:
        self._given: set[tuple[type, int]] = set()
        words = _plain(corpus.situations(SUPPLY))
        actions = _plain([rule.action for rule in corpus.rules(SUPPLY, seed=2)])
        texts = _plain(corpus.notes(SUPPLY, seed=3))
        nodes = Node.objects.visible()
        rows: dict[str, QuerySet[Any]] = {
            "pending": pile("waiting"),
            "approved": Heuristic.objects.approved(),
            "open": Contradiction.objects.filter(open=True),
            "settled": Contradiction.objects.exclude(resolution=""),
            "outcome": Outcome.objects.filter(status=Outcome.Status.PENDING),
            "merged": Evidence.objects.filter(merge_score__isnull=False, heuristic__active=True),
            "thought": Thought.objects.present().filter(evidence__isnull=False),
            "note": Source.objects.all(),
            "problem": nodes.filter(kind=facets.PROBLEM),
            "link": Link.objects.filter(status=facets.Status.SUGGESTED, source__active=True),
            "concept": nodes.filter(kind=facets.CONCEPT),
        }
        self._rows = rows
        self._makers: dict[str, Callable[[], object]] = {
            "words": lambda: next(words),
            "word": lambda: max(next(words).split(), key=len),
            "action": lambda: next(actions),
            "text": lambda: next(texts),
            "file": lambda: folder / uuid4().hex,
            "last_year": lambda: timezone.localdate() - timedelta(days=365),
            "project": lambda: nodes.filter(kind=facets.PROJECT).latest("pk").pk,
            "domain": lambda: nodes.filter(kind=facets.DOMAIN).earliest("pk").pk,
            "agents_thought": lambda: _agents_thought(next(texts)),
            "draft": lambda: _written(folder / "draft.md", next(texts)),
            "discovery": lambda: find_discoveries()[0].id,
            "act": lambda: _approval(self._unused("pending")),
            "page_of_pending": lambda: json.dumps(
                [f"{self._unused('pending')}:pending" for _ in range(PAGE_SIZE)]
            ),
        }

    def fill(self, template: str) -> str:
        return re.sub(r"\$(\w+)", lambda name: str(self._value(name[1])), template)

    def _value(self, name: str) -> object:
        return self._unused(name) if name in self._rows else self._makers[name]()

    def _unused(self, name: str) -> int:
        rows = self._rows[name]
        given = [pk for model, pk in self._given if model is rows.model]
        pk: int = rows.exclude(pk__in=given).latest("pk").pk
        self._given.add((rows.model, pk))
        return pk


def _plain(texts: list[str]) -> Iterator[str]:
    """Fit to stand inside an address, a JSON string and shell quotes."""
    return (re.sub(r"[^\w ,.]", "", text) for text in texts)


def _written(file: Path, text: str) -> Path:
    file.write_text(text, encoding="utf-8")
    return file


def _agents_thought(content: str) -> int:
    return add_thought(actor=Actor(Role.AGENT, OWNER.name), content=content).row.pk


def _approval(pk: int) -> object:
    return give_feedback(actor=OWNER, heuristic_id=pk, verdict="approve").act
