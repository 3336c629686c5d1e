"""The aggressive pass: what a language model reads between a note's lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from cognition.domain.ports import Excerpt, Extraction
from cognition.domain.rules import Candidate
from cognition.inference.ollama.rules import PROMPT, questions_about
from semantics.ollama import LanguageModel


@dataclass
class ImpliedExtractor:
    model: LanguageModel
    name = "implied"

    def __post_init__(self) -> None:
        self.version = f"{PROMPT.version} {self.model.name}"

    def extract(self, excerpts: Sequence[Excerpt]) -> list[Extraction]:
        """Each excerpt by itself, with no record kept and no fallback: for measuring a model."""
        return [Extraction(self._candidates(excerpt)) for excerpt in excerpts]

    def _candidates(self, excerpt: Excerpt) -> list[Candidate]:
        readings = (
            question.read(self.model.ask(PROMPT.instructions, str(question), PROMPT.schema))
            for question in questions_about(excerpt)
        )
        return [candidate for found in readings if found for candidate in found.candidates]
