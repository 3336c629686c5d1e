"""Asking a language model for an episode's lesson as a general rule, and reading its answer.

The answer is plain text, because a small model gets accents wrong as JSON escapes.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Self

from cognition.domain.episodes import FRAMES, Telling, frame_of
from cognition.domain.rules import Candidate, Origin, Wording
from cognition.domain.scores import Result
from cognition.domain.stance import told
from cognition.inference.ollama.prompts import TEXTS, UNUSABLE, Prompt, clip, version_of
from cognition.recall import stances
from cognition.search.overlap import stems
from semantics.answers import json_values, spoken, text_in
from semantics.errors import gettext_noop
from semantics.languages import share_a_language
from semantics.ollama import Answer

VERSION = version_of("wording", TEXTS["wording"])
QUOTE_BYTES = 900
DEED_BYTES = 400
LONGEST_PART = 300
PARTS = ("condition", "action", "rationale")
BORNE_OUT = 0.5
"""By the judge, the deed must more likely than not bear on a wording in the right way."""

MEANINGS = {
    frame: (language, result) for language in FRAMES for result, frame in FRAMES[language].items()
}

TRANSLATED = gettext_noop("The wording was dropped: it is not in the note's language.")
UNFAITHFUL = gettext_noop("The wording was dropped: the episode does not bear it out.")

_IF, _THEN, _BECAUSE = (
    "|".join(words)
    for words in zip(*(each["keywords"] for each in TEXTS["wording"].values()), strict=True)
)
_LAYOUT = rf"\b(?:{_IF})\b(.+?)\b(?:{_THEN})\b(.+?)(?:\b(?i:{_BECAUSE})\b([^\n]*)|\n\s*\n|\Z)"
# Capitals first, so that a "then" within a part does not end it.
LAYOUTS = (re.compile(_LAYOUT, re.DOTALL), re.compile(_LAYOUT, re.DOTALL | re.IGNORECASE))
MARKUP = re.compile(r"[*`]+")
EDGES = " .,;:-"


@dataclass(frozen=True)
class Lesson:
    """An episode that ended well or badly."""

    telling: Telling
    quote: str
    language: str

    @classmethod
    def behind(cls, framed: Wording, ending: str, quote: str) -> Self:
        frame = frame_of(framed.action)
        language, result = MEANINGS[frame]
        deed = framed.action.removeprefix(frame)
        return cls(Telling(framed.condition, deed, ending, result), quote, language)

    @property
    def prompt(self) -> Prompt:
        return _prompt(self.language, self.telling.result)

    @property
    def question(self) -> str:
        return _question(self.language, self.telling.result, self.quote, self.telling.deed)

    def read(self, answer: Answer) -> Candidate | None:
        """None when the answer is unusable.

        A small model invents reasons, and conditions that the note has no words for. The
        episode's ending and situation stand in for those.
        """
        condition, action, rationale = (
            " ".join(part.split()).strip(EDGES) for part in _parts(answer)
        )
        if not action or frame_of(action) or max(len(condition), len(action)) > LONGEST_PART:
            return None
        if not _mostly_from(self.quote, condition):
            condition = self.telling.situation
        reason = self.telling.ending or (rationale if len(rationale) <= LONGEST_PART else "")
        return Candidate(Wording(condition, action), self.quote, Origin.IMPLIED, reason)

    def fault_in(self, candidate: Candidate | None) -> str:
        """Why the wording may not stand for this lesson; nothing when it may."""
        if candidate is None:
            return UNUSABLE
        wording = candidate.wording
        if not share_a_language(self.quote, f"{wording.condition} {wording.action}"):
            return TRANSLATED
        return "" if bears_out(self.telling, wording) else UNFAITHFUL


def bears_out(telling: Telling, wording: Wording) -> bool:
    """A deed that ended badly breaks the rule that it teaches; one that ended well keeps it."""
    [opinion] = stances.hold_against([(told(telling.situation, telling.deed), wording)])
    opinion = opinion.turned(around=telling.result == Result.BAD)
    return opinion.keeps >= BORNE_OUT


def _mostly_from(quote: str, part: str) -> bool:
    own = stems(part)
    return 2 * len(set(own) & set(stems(quote))) >= len(own)


def _parts(answer: Answer) -> list[str]:
    text = MARKUP.sub("", spoken(answer))
    if found := next(filter(None, (layout.search(text) for layout in LAYOUTS)), None):
        parts = [part or "" for part in found.groups()]
        if answer.cut and found.end() == len(text):
            # Half an action could pass for a whole one.
            return ["", "", ""] if found[3] is None else [*parts[:2], ""]
        return parts
    records = (value for value in json_values(answer) if isinstance(value, dict))
    record = next(records, {})
    return [text_in(record, part) for part in PARTS]


@cache
def _prompt(language: str, result: Result) -> Prompt:
    texts = TEXTS["wording"][language]
    examples = tuple(
        (
            _question(language, result, each["quote"], each["deed"]),
            texts["rule"].format(*each["rule"]),
        )
        for each in texts[result]["examples"]
    )
    return Prompt(VERSION, texts[result]["instructions"], examples=examples)


def _question(language: str, result: Result, quote: str, deed: str) -> str:
    form: str = TEXTS["wording"][language][result]["question"]
    quote = " ".join(quote.split())
    return form.format(quote=clip(quote, QUOTE_BYTES), deed=clip(deed, DEED_BYTES))
