"""A model that the mind's own Ollama serves."""

from dataclasses import dataclass, replace

from django.conf import settings

from semantics import gguf
from semantics.errors import ModelUnavailable, gettext_noop
from semantics.ollama import LanguageModel
from semantics.ports import ChatModel

NAMESPACE = "synthetic-mind/"
"""A name says which server has the model, so the address of the owner's own is never lost."""
ADAPTED = ":wording"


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


def adapted_name(name: str) -> str:
    return _untagged(name) + ADAPTED


def is_adapted(name: str) -> bool:
    return name.startswith(NAMESPACE) and name.endswith(ADAPTED)


def adapted(model: ChatModel) -> PrivateModel | None:
    """The model with the wording adapter, if that fits. The owner's own server is left as it is.

    It is made anew each time, which is quick, since the model or the adapter may have changed.
    """
    if not (isinstance(model, PrivateModel) and model.fits(gguf.WORDING_ADAPTER)):
        return None
    made = replace(model, name=adapted_name(model.name))
    made.create_adapted(_untagged(model.name), gguf.WORDING_ADAPTER)
    return made


def _untagged(name: str) -> str:
    return name.partition(":")[0]
