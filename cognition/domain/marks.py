"""The places of a rule or an episode in a passage, and the words that they give."""

from dataclasses import dataclass

from cognition.domain.episodes import Telling
from cognition.domain.rules import RuleType, Wording
from cognition.domain.scores import Result

Span = tuple[int, int]

RULE_KINDS = tuple(kind.value for kind in RuleType)
RESULTS = {"bad": Result.BAD, "good": Result.GOOD, "did": Result.UNKNOWN}
DEED_KINDS = tuple(RESULTS)
EDGES = " ,;:.!¡¿?…—–-→="
PAIRS = (("(", ")"), ('"', '"'), ("“", "”"), ("«", "»"))


@dataclass(frozen=True)
class Marks:
    """One rule or episode, as places in its passage's text."""

    kind: str
    then: Span
    """The action or the deed."""
    when: Span | None = None
    why: Span | None = None
    subject: Span | None = None

    @property
    def is_rule(self) -> bool:
        return self.kind in RULE_KINDS

    @property
    def teaches(self) -> bool:
        return self.kind != "did"

    @property
    def extent(self) -> Span:
        """From its first part to its last."""
        spans = [span for span in (self.then, self.when, self.why, self.subject) if span]
        return min(spans)[0], max(spans)[1]

    def telling(self, text: str) -> Telling:
        result = RESULTS[self.kind]
        return Telling(words(text, self.when), self._then(text), words(text, self.why), result)

    def wording(self, text: str, language: str) -> Wording:
        """Of marks that teach."""
        if self.is_rule:
            return Wording(words(text, self.when), self._then(text))
        return self.telling(text).lesson(language)

    def _then(self, text: str) -> str:
        subject, then = words(text, self.subject), words(text, self.then)
        return then if subject.casefold() in then.casefold() else f"{subject}: {then}"


def words(text: str, span: Span | None) -> str:
    """Without the punctuation at its edges, and with no bracket or quotation left open there."""
    if span is None:
        return ""
    found = " ".join(text[slice(*span)].split()).rstrip(EDGES)
    found = found.lstrip(EDGES.replace("-", "").replace(".", "")).removeprefix("- ")
    for opener, closer in PAIRS:
        if sum(mark in (opener, closer) for mark in found) % 2:
            found = _paired(found, opener, closer)
    return found


def _paired(words: str, opener: str, closer: str) -> str:
    """An aside that the cut left open is closed, and the end of one that it left out is dropped."""
    last = max(words.rfind(opener), words.rfind(closer))
    before, after = words[:last], words[last + 1 :]
    opens = words[last] == opener and (opener != closer or before[-1:] in " (")
    if opens and before and after:
        return words + closer
    return (before + after).strip(" ").rstrip(EDGES)
