"""The second stage: the Problems and Decisions of a passage that matters, and facets for all."""

from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten

from django.db.models import F, Q, QuerySet

from cognition.domain.modes import Lens
from cognition.domain.rules import Origin
from cognition.inference.language_model import ask, note_fault
from cognition.inference.ollama import facets
from cognition.inference.ollama.advising import known_names, suggest_facets
from cognition.inference.ollama.prompts import TEXTS, UNUSABLE, json_prompt
from cognition.models import Episode, Evidence, Thought
from cognition.rules.runs import Progress
from mindbase.actors import INFERENCE
from mindbase.audit import acting
from mindbase.language.sentences import split_sentences
from semantics.answers import json_values
from semantics.ollama import Answer
from semantics.ports import ChatModel
from taxonomy.domain.facets import DECISION, PROBLEM, Relation
from taxonomy.domain.names import NAME_LIMIT
from taxonomy.models import Node
from taxonomy.services.entities import record_entity
from taxonomy.services.vocabulary import project_named

WHOLE_UP_TO = 600
"""Characters. Of a longer thought, only what the reader quoted is shown."""
ENTITIES = (DECISION, PROBLEM)
SHOWN, ANSWERED = TEXTS["filing"]["example"]
PROMPT = json_prompt(
    "filing",
    facets.PROMPT.instructions + TEXTS["filing"]["instructions"],
    (facets.question_about(SHOWN, {}), ANSWERED),
    **facets.FIELDS,
    problem={"type": "integer"},
    decision={"type": "integer"},
)


@dataclass
class Filing:
    model: ChatModel
    name = "filing"

    def __post_init__(self) -> None:
        self.version = f"{PROMPT.version} {self.model.name}"

    def worth_asking(self, thoughts: QuerySet[Thought]) -> list[int]:
        """Those that gave a rule, or tell what was done about a situation. Newest first."""
        worth = Q(pk__in=_quotes().values("thought")) | Q(pk__in=_responses().values("thought"))
        newest = thoughts.filter(worth).order_by(F("timestamp").desc(nulls_last=True), "-pk")
        return list(newest.values_list("pk", flat=True))

    def read(self, thought: Thought, lens: Lens, progress: Progress) -> list[bool]:
        sentences = _sentences(thought)
        numbered = "\n".join(f"{n}. {sentence}" for n, sentence in enumerate(sentences, 1))
        question = facets.question_about(numbered, self._known)
        answer, call = ask(self.model, PROMPT, question, about=[thought])
        if (names := facets.names_in(answer)) is None:
            note_fault(call, UNUSABLE)
            return [False]
        with acting(INFERENCE, "suggest"):
            if thought.is_still_believed():
                _propose_entities(thought, _named(answer, sentences))
                gave = Q(pk__in=_quotes().filter(thought=thought).values("lineage"))
                suggest_facets(gave | Q(origin=thought.pk), names)
        return [True]

    @cached_property
    def _known(self) -> dict[str, list[str]]:
        """The same for the whole queue, so that Ollama reads the lists once."""
        return known_names(likely=())


def _quotes() -> QuerySet[Evidence]:
    return Evidence.objects.filter(status=Evidence.Status.PRESENT).exclude(origin=Origin.FALLBACK)


def _responses() -> QuerySet[Episode]:
    return Episode.objects.exclude(situation="")


def _sentences(thought: Thought) -> list[str]:
    if len(thought.content) <= WHOLE_UP_TO:
        return split_sentences(thought.content)
    own = (rows.filter(thought=thought) for rows in (_quotes(), _responses()))
    quoted = (quote for rows in own for quote in rows.values_list("quote", flat=True))
    quotes = sorted(quoted, key=thought.content.find)
    return list(dict.fromkeys(each for quote in quotes for each in split_sentences(quote)))


def _named(answer: Answer, sentences: list[str]) -> dict[str, str]:
    """The model gives numbers, so an entity's words are always the writer's."""
    record = next((value for value in json_values(answer) if isinstance(value, dict)), {})
    by_number = {str(n): sentence for n, sentence in enumerate(sentences, 1)}
    return {kind: told for kind in ENTITIES if (told := by_number.get(str(record.get(kind))))}


def _propose_entities(thought: Thought, sentences: dict[str, str]) -> None:
    if not sentences:
        return
    project = thought.project or project_named(actor=INFERENCE, name="")
    links: dict[str, list[Node]] = {Relation.BELONGS_TO: [project]}
    for kind, sentence in sentences.items():
        entity = record_entity(
            actor=INFERENCE,
            kind=kind,
            name=shorten(sentence, NAME_LIMIT, placeholder="…"),
            description=sentence,
            facets=links,
            confirmed=False,
            noted_at=thought.timestamp,
            origin=thought.pk,
        )
        if entity.active:
            links = {**links, Relation.SOLVED_BY: [entity]}
