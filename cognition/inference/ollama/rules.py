"""Asking a language model for the rules that a note implies, and reading its answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cognition.domain.ports import Excerpt
from cognition.domain.rules import PART_LIMIT, Candidate, Origin, RuleType, Wording
from cognition.inference.ollama.prompts import LANGUAGES, Prompt, clip, pieces, record_of
from cognition.inference.ollama.quotes import locate
from semantics.answers import json_values, text_in
from semantics.ollama import Answer
from taxonomy.domain.phrases import clear_language_of

NOTE_BYTES = 3600
EARLIER_BYTES = 400
HEADING_BYTES = 200
MOST_EARLIER = 3
MOST_RULES = 3
ENTITIES = ("problem", "decision")
PLAIN_IF = re.compile(r"\A(?:if|si)\s+", re.IGNORECASE)

_TEXT = {"type": "string"}
PROMPT = Prompt(
    "rules",
    record_of(
        rules={
            "type": "array",
            "maxItems": MOST_RULES,
            "items": record_of(
                quote=_TEXT,
                condition=_TEXT,
                action=_TEXT,
                rationale=_TEXT,
                type={"type": "string", "enum": list(map(str, RuleType))},
                earlier_quote=_TEXT,
            ),
        },
        problem=_TEXT,
        decision=_TEXT,
    ),
)


@dataclass
class Findings:
    candidates: list[Candidate] = field(default_factory=list)
    echoes: list[tuple[int, Candidate]] = field(default_factory=list)
    """A candidate again, quoting the earlier note at that position."""
    entities: dict[str, str] = field(default_factory=dict)
    """The note's words for the problem or decision that it records."""
    dropped: int = 0


@dataclass(frozen=True)
class Question:
    note: str
    heading: str = ""
    earlier: Sequence[str] = ()

    def __str__(self) -> str:
        parts = [f"<earlier>\n{clip(text, EARLIER_BYTES)}\n</earlier>" for text in self.earlier]
        if self.heading:
            parts.append(f"Heading: {clip(self.heading, HEADING_BYTES)}")
        parts.append(f"<note>\n{self.note}\n</note>")
        if language := clear_language_of(self.note):
            parts.append(f"Write the rules in {LANGUAGES[language]}.")
        return "\n\n".join(parts)

    def read(self, answer: Answer) -> Findings | None:
        """None when the answer is unusable. An empty list of rules is a usable answer."""
        records = [value for value in json_values(answer) if isinstance(value, dict)]
        whole = [record for record in records if isinstance(record.get("rules"), list)]
        items = [item for record in whole for item in record["rules"]] if whole else records
        sound = [item for item in items if _is_sound(item)]
        says_none = records == [{}] or (whole and not items)
        if not sound and not says_none:
            return None
        findings = Findings()
        for item in sound[:MOST_RULES]:
            self._add_rule(findings, item)
        for kind in ENTITIES:
            if whole and (quote := locate(text_in(whole[0], kind), self.note)):
                findings.entities[kind] = quote
        return findings

    @property
    def fallback(self) -> Candidate:
        """The raw text as a doubtful bias, so that an unusable answer loses nothing."""
        text = self.note[:PART_LIMIT].strip()
        return Candidate(Wording("", text), text, Origin.FALLBACK, type=RuleType.BIAS)

    def _add_rule(self, findings: Findings, item: Mapping[str, Any]) -> None:
        wording = Wording(PLAIN_IF.sub("", text_in(item, "condition")), text_in(item, "action"))
        quote = locate(text_in(item, "quote"), self.note)
        languages = set(
            map(clear_language_of, (self.note, f"{wording.condition} {wording.action}"))
        )
        if not quote or len(languages - {None}) > 1:
            findings.dropped += 1
            return
        kind = text_in(item, "type").lower()
        candidate = Candidate(
            wording,
            quote,
            Origin.IMPLIED,
            text_in(item, "rationale"),
            RuleType(kind) if kind in list(RuleType) else RuleType.RULE,
        )
        findings.candidates.append(candidate)
        for position, text in enumerate(self.earlier):
            if echo := locate(text_in(item, "earlier_quote"), text):
                findings.echoes.append((position, replace(candidate, quote=echo)))


def questions_about(excerpt: Excerpt, earlier: Sequence[str] = ()) -> list[Question]:
    """One question, or several for a note too long for the model's context."""
    heading = " > ".join(excerpt.headings)
    return [Question(piece, heading, earlier) for piece in pieces(excerpt.text, NOTE_BYTES)]


def _is_sound(item: object) -> bool:
    if not isinstance(item, dict):
        return False
    parts = (text_in(item, part) for part in ("condition", "action", "rationale"))
    return bool(text_in(item, "action") and text_in(item, "quote")) and all(
        len(part) <= PART_LIMIT for part in parts
    )
