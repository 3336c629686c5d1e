"""Choosing the language model, whether it can be used, and asking it on the record."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from cognition.inference.ollama.private import PrivateModel, kind_of
from cognition.inference.ollama.prompts import Prompt
from cognition.models import LanguageModelChoice, ModelCall, Thought
from mindbase.actors import INFERENCE, Actor
from mindbase.audit import acting
from mindbase.refusals import Refusal, require_owner
from mindbase.text import clean_text, translated
from semantics.answers import storable
from semantics.errors import CallFailed, ModelUnavailable
from semantics.ollama import DEFAULT_TIMEOUT, DEFAULT_URL, Answer, LanguageModel
from semantics.ports import ChatModel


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
    return kind_of(name)(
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
    return _(
        "Only the built-in reader is on; to add a language model, run `mind ollama --install`."
    )


def status(*, probe_when_off: bool = False, url: str = "") -> Status:
    """Asks the server, or the one at `url`, within seconds. With the pass off, only if told to."""
    model = configured()
    if url:
        private = isinstance(model, PrivateModel)
        model = replace(LanguageModel("") if private else model, url=_checked_url(url))
    found = Status(model, ready=False, message=notice())
    try:
        if model.name or probe_when_off:
            found = replace(found, installed=sorted(model.installed()))
        if model.name:
            model.check()
            values = {"model": model.name, "url": model.address()}
            ready = _("%(model)s is ready at %(url)s.") % values
            return replace(found, ready=True, message=ready)
    except ModelUnavailable as error:
        return replace(found, message=found.message or translated(error))
    return found


def own_models() -> list[str]:
    """Those of an Ollama that the owner already runs."""
    try:
        return sorted(LanguageModel("", configured().url).installed())
    except ModelUnavailable:
        return []


def choose_model(*, actor: Actor, model: str, url: str = "", allow_remote: bool = False) -> None:
    """An empty name turns the pass off. Without an address, the present one stays."""
    require_owner(actor)
    choice = {
        "name": clean_text(model, field="model", limit=200, required=False),
        "url": _checked_url(url or configured().url),
        "allow_remote": allow_remote,
    }
    with acting(actor, "configure") as act:
        if stored := LanguageModelChoice.objects.first():
            act.change(stored, **choice)
        else:
            act.create(LanguageModelChoice(**choice))


def remember_environment(actor: Actor) -> None:
    """Store what MIND_OLLAMA_MODEL and MIND_OLLAMA_URL say, for runs that lack them."""
    if settings.OLLAMA_MODEL or settings.OLLAMA_URL:
        model = configured()
        choose_model(actor=actor, model=model.name, url=model.url, allow_remote=model.allow_remote)


def ask(
    model: ChatModel, prompt: Prompt, question: str, *, about: Sequence[Thought]
) -> tuple[Answer, ModelCall]:
    """Ask, and record the call. `about` is every thought whose text is in the question.

    The record keeps text only while `forget` can find it through those thoughts.
    """
    call = ModelCall(model=model.name, digest=model.digest, prompt_version=prompt.version)
    started = time.monotonic()
    try:
        answer = model.ask(prompt.instructions, question, prompt.schema, prompt.examples)
    except CallFailed as error:
        call.error = str(error)
        _record(call, question, "", about, started)
        raise
    _record(call, question, answer.text, about, started)
    return answer, call


def note_fault(call: ModelCall, fault: str) -> None:
    call.error = fault
    call.save(update_fields=["error"])


def _record(
    call: ModelCall, question: str, answer: str, about: Sequence[Thought], started: float
) -> None:
    call.seconds = round(time.monotonic() - started, 3)
    with acting(INFERENCE, "ask"):
        erased = Thought.objects.filter(pk__in=[thought.pk for thought in about], erased=True)
        if about and not erased.exists():
            call.input, call.answer = question, storable(answer)
        call.save()
        call.thoughts.set(about)


def _checked_url(url: str) -> str:
    url = clean_text(url, field="url", limit=500)
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        host = re.fullmatch(r"[\w.:%-]+", parts.hostname or "")
        sound = parts.scheme in ("http", "https") and host and parts.port != 0
    except ValueError:
        sound = False
    if not sound:
        message = _("Ollama's address must look like http://127.0.0.1:11434.")
        raise Refusal(message, field="url")
    return url
