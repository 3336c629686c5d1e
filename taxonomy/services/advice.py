"""A language model's second opinion on the facets of a text."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from taxonomy.domain.facets import TARGETS
from taxonomy.models import Node
from taxonomy.services.reading import Scored

ADVISED = 0.5
"""What a language model's word is worth alone. It adds to what the built-in models found."""


class Adviser(Protocol):
    def __call__(self, text: str, likely: Sequence[str]) -> Mapping[str, Sequence[Node | str]]:
        """For each relation, known terms and new names. Nothing when no model can be asked."""


def with_second_opinion(
    text: str, found: dict[str, list[Scored]], adviser: Adviser
) -> dict[str, list[Scored]]:
    """Add the language model's answers, if there is one. A new name comes as an unsaved node."""
    likely = [scored.node.name for ranked in found.values() for scored in ranked]
    answers = adviser(text, likely)
    merged = {}
    for relation, ranked in found.items():
        scores = {(scored.node.kind, scored.node.name): scored for scored in ranked}
        for answer in answers.get(relation, ()):
            node = (
                Node(kind=TARGETS[relation][0], name=answer) if isinstance(answer, str) else answer
            )
            own = scores.get((node.kind, node.name), Scored(node, 0)).score
            scores[node.kind, node.name] = Scored(node, round(1 - (1 - own) * (1 - ADVISED), 3))
        merged[relation] = sorted(scores.values(), key=lambda scored: -scored.score)
    return merged
