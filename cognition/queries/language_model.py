"""Which language model is chosen, and whether it can be used."""

from dataclasses import dataclass, field, replace

from django.conf import settings
from django.utils.translation import gettext as _

from cognition.models import LanguageModelChoice
from semantics.errors import ModelUnavailable
from semantics.ollama import DEFAULT_TIMEOUT, DEFAULT_URL, LanguageModel


@dataclass(frozen=True)
class Status:
    model: LanguageModel
    """Its name is empty when the pass is off."""
    ready: bool
    message: str
    installed: list[str] = field(default_factory=list)

    @property
    def on(self) -> bool:
        return bool(self.model.name)

    @property
    def from_environment(self) -> bool:
        return bool(settings.OLLAMA_MODEL)


def configured() -> LanguageModel:
    """The environment's choice where it makes one, and otherwise the stored one."""
    stored = LanguageModelChoice.objects.first() or LanguageModelChoice(url=DEFAULT_URL)
    name = settings.OLLAMA_MODEL or stored.name
    return LanguageModel(
        name,
        settings.OLLAMA_URL or stored.url,
        allow_remote=stored.allow_remote and name == stored.name,
        timeout=settings.OLLAMA_TIMEOUT or DEFAULT_TIMEOUT,
    )


def chosen() -> LanguageModel | None:
    model = configured()
    return model if model.name else None


def notice() -> str:
    """What to tell a person while the pass is off; otherwise nothing."""
    if chosen():
        return ""
    return _("Only stated rules are read; to read implied ones too, run `mind ollama MODEL`.")


def status(*, probe_when_off: bool = False) -> Status:
    """Asks the server, within a few seconds. While the pass is off, only if told to."""
    model = configured()
    found = Status(model, ready=False, message=notice())
    try:
        if model.name or probe_when_off:
            found = replace(found, installed=sorted(model.installed()))
        if model.name:
            model.check()
            ready = _("%(model)s is ready at %(url)s.") % {"model": model.name, "url": model.url}
            return replace(found, ready=True, message=ready)
    except ModelUnavailable as error:
        return replace(found, message=found.message or str(error))
    return found
