"""From a tagged sentence to its rules."""

import re
from dataclasses import dataclass, field

from cognition.domain.rules import Candidate, Origin, RuleType, Wording
from cognition.inference.reader.labels import Role, Span, Tagged
from cognition.inference.reader.lexicon import listed
from mindbase.language.accents import unaccent

EDGES = " ,;:.!¡¿?…—–-→=("
CLOSER = re.compile(r'[.!?]?([)"”»])')
OPENERS = {")": "(", '"': '"', "”": "“", "»": "«"}


@dataclass
class _Clauses:
    action: Span
    leading: list[Span]
    reasons: list[Span]
    trailing: list[Span] = field(default_factory=list)


def read_rules(sentence: Tagged, quote: str, after: int = 0) -> list[Candidate]:
    """Rules that end within the first `after` characters belong to a lead-in, and are left out."""
    return [
        Candidate(
            wording,
            quote,
            Origin.STATED,
            rationale=_cover(sentence.text, clauses.reasons[:1]),
            type=RuleType[sentence.kind.name],
            firmness=_firmness(sentence.text, clauses),
        )
        for clauses in _group(sentence.spans)
        if (clauses.trailing or [clauses.action])[-1].end > after
        and (wording := _word(sentence.text, clauses)).action
    ]


def _group(spans: tuple[Span, ...]) -> list[_Clauses]:
    """Each action is one rule, with the conditions and reasons that lean on it."""
    rules: list[_Clauses] = []
    leading: list[Span] = []
    reasons: list[Span] = []
    for span in spans:
        if span.role == Role.ACTION:
            rules.append(_Clauses(span, leading, reasons))
            leading, reasons = [], []
        elif span.role == Role.REASON:
            (rules[-1].reasons if rules else reasons).append(span)
        elif span.role == Role.TRAILING and rules:
            rules[-1].trailing.append(span)
        else:
            leading.append(span)
    if rules:
        # A condition that no action follows still limits the last one.
        rules[-1].trailing += leading
    return rules


def _word(text: str, clauses: _Clauses) -> Wording:
    """In "if A, B unless C" the exception stays with the action, where it was written."""
    if clauses.leading:
        action = [clauses.action, *clauses.trailing]
        return Wording(_cover(text, clauses.leading), _cover(text, action))
    return Wording(_cover(text, clauses.trailing), _cover(text, [clauses.action]))


def _cover(text: str, spans: list[Span]) -> str:
    if not spans:
        return ""
    words = text[spans[0].start : spans[-1].end].rstrip(EDGES)
    closer = CLOSER.match(text, spans[0].start + len(words))
    if closer and _is_open(words, closer[1]):
        words += closer[0]
    for joint in listed("joining"):
        words = words.removeprefix(f"{joint} ").removesuffix(f" {joint}").rstrip(",")
    return words.lstrip(" ,;:¡¿—→")


def _is_open(words: str, closer: str) -> bool:
    return sum(mark in (OPENERS[closer], closer) for mark in words) % 2 == 1


def _firmness(text: str, clauses: _Clauses) -> float:
    """Read from the action and the words around it: "never" in a reason makes nothing firm."""
    for span in (*clauses.leading, *clauses.trailing, *clauses.reasons):
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    words = " ".join(re.findall(r"\w+", unaccent(text).casefold()))
    for degree, firmness in (("hedged", 0.0), ("firm", 1.0)):
        if any(f" {marker} " in f" {words} " for marker in listed(degree)):
            return firmness
    return 0.5
