"""What the apps need of an encoder and of a language model. Importing this loads no library."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from semantics.ollama import Answer

if TYPE_CHECKING:
    from semantics.weights import Floats


class TextEncoder(Protocol):
    identity: str
    """Changes whenever a text could get another vector, beyond rounding. It loads no model."""

    def encode(self, texts: Sequence[str]) -> "Floats":
        """A unit vector for each text."""


class ChatModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def digest(self) -> str:
        """Which weights go by that name."""

    def ask(
        self,
        instructions: str,
        question: str,
        schema: Mapping[str, Any] | None = None,
        examples: Sequence[tuple[str, str]] = (),
    ) -> Answer:
        """Raises `CallFailed` if this question is at fault, and else `ModelUnavailable`."""
