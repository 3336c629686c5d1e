"""A model that the mind's own Ollama serves."""

from dataclasses import dataclass

from django.conf import settings

from semantics.errors import ModelUnavailable, gettext_noop
from semantics.ollama import LanguageModel

NAMESPACE = "synthetic-mind/"
"""A name says which server has the model, so the address of the owner's own is never lost."""


@dataclass(frozen=True)
class PrivateModel(LanguageModel):
    def address(self) -> str:
        """Starts the server, whether it was never started, stopped or killed."""
        return str(settings.PRIVATE_OLLAMA.start())

    def _missing(self) -> ModelUnavailable:
        message = gettext_noop("%(model)s is not installed here; run `mind ollama --install`.")
        return ModelUnavailable(message, model=self.name)


def kind_of(name: str) -> type[LanguageModel]:
    return PrivateModel if name.startswith(NAMESPACE) else LanguageModel
