"""The six facet questions, and reading a language model's answer to them."""

from collections.abc import Mapping, Sequence

from cognition.inference.ollama.prompts import TEXTS, clip, json_prompt
from semantics.answers import json_values, storable
from semantics.ollama import Answer

TEXT_BYTES = 3000
KNOWN_BYTES = 700
NAMES_PER_FACET = 2
LONGEST_NAME = 60

RELATIONS = {
    "identity": "INSTANCE_OF",
    "composition": "COMPOSED_OF",
    "action": "PERFORMS",
    "purpose": "SERVES",
    "context": "BELONGS_TO",
    "domain": "IN_DOMAIN",
}
_NAMES = {"type": "array", "maxItems": NAMES_PER_FACET, "items": {"type": "string"}}
FIELDS = dict.fromkeys(RELATIONS, _NAMES)
PROMPT = json_prompt("facets", TEXTS["facets"]["instructions"], **FIELDS)


def question_about(text: str, known: Mapping[str, Sequence[str]]) -> str:
    """`known` lists the names to offer under at most four titles, likeliest first."""
    offers = [
        f"Known {title}: {clip(', '.join(names), KNOWN_BYTES)}"
        for title, names in known.items()
        if names
    ]
    return "\n".join([*offers, f"<text>\n{clip(text, TEXT_BYTES)}\n</text>"])


def names_in(answer: Answer) -> dict[str, list[str]] | None:
    """The names given for each relation, or None when the answer is unusable."""
    for record in json_values(answer):
        if isinstance(record, dict) and record.keys() & RELATIONS:
            return {relation: _names(record.get(facet)) for facet, relation in RELATIONS.items()}
    return None


def _names(value: object) -> list[str]:
    given = (storable(name) for name in (value if isinstance(value, list) else [value]))
    return [name for name in given if 0 < len(name) <= LONGEST_NAME][:NAMES_PER_FACET]
