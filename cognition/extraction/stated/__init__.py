"""The built-in extractor: reads the rules that a note states, with no language model."""

import re
from collections.abc import Sequence

from cognition.domain.ports import Excerpt
from cognition.domain.rules import Candidate, Origin, Wording

SENTENCE = re.compile(r"[^\s.!?][^.!?\n]*[.!?]?")
CONDITIONAL = re.compile(r"(?:if|when|whenever|si|cuando) ([^,]+), (.+)", re.IGNORECASE)
STANDING = re.compile(r"(?:never|always|nunca|siempre) .+", re.IGNORECASE)
BECAUSE = re.compile(r",? (?:because|porque) ")


class StatedExtractor:
    name = "stated"
    version = "0"

    def extract(self, excerpts: Sequence[Excerpt]) -> list[list[Candidate]]:
        return [
            [rule for sentence in SENTENCE.findall(excerpt.text) if (rule := _read(sentence))]
            for excerpt in excerpts
        ]


def _read(sentence: str) -> Candidate | None:
    if sentence.endswith("?"):
        return None
    rule, *reasons = BECAUSE.split(sentence.rstrip(".! "), maxsplit=1)
    if parts := CONDITIONAL.fullmatch(rule):
        return Candidate(Wording(*parts.groups()), sentence, Origin.STATED, "".join(reasons))
    if STANDING.fullmatch(rule):
        return Candidate(Wording("", rule), sentence, Origin.STATED, "".join(reasons), firmness=1)
    return None
