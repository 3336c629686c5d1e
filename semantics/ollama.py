"""A language model served by Ollama. Importing this loads no HTTP client."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semantics.errors import CallFailed, ModelUnavailable, gettext_noop

if TYPE_CHECKING:
    import httpx
    import ollama

DEFAULT_URL = "http://127.0.0.1:11434"
DEFAULT_TIMEOUT = 120.0
LISTING_TIMEOUT = 5.0
CREATING_TIMEOUT = 1800.0

# Ollama silently drops the start of a prompt that overflows, and reloads the model when the
# context changes. A token is at least a byte, so a prompt within PROMPT_BYTES always fits.
CONTEXT_TOKENS = 8192
ANSWER_TOKENS = 200
THINKING_TOKENS = 600
PROMPT_BYTES = 7200

ALWAYS_THINKING = ("gptoss", "gpt-oss")
"""Families that take only a level, and answer nothing when told not to think."""
TEMPLATES = {
    "smollm3": (
        "{{ range .Messages }}<|im_start|>{{ .Role }}\n"
        '{{ if eq .Role "assistant" }}<think>\n\n</think>\n{{ end }}{{ .Content }}<|im_end|>\n'
        "{{ end }}<|im_start|>assistant\n<think>\n\n</think>\n"
    )
}
"""For the families whose chat template Ollama does not recognise in a file."""


@dataclass(frozen=True)
class Answer:
    text: str
    cut: bool = False
    """The model ran out of room before it had finished."""


@dataclass(frozen=True)
class LanguageModel:
    name: str
    url: str = DEFAULT_URL
    allow_remote: bool = False
    timeout: float = DEFAULT_TIMEOUT

    def address(self) -> str:
        return self.url

    def installed(self) -> dict[str, Mapping[str, Any]]:
        """The server's models by name, as it describes them."""
        with self._client(min(self.timeout, LISTING_TIMEOUT), fault=ModelUnavailable) as client:
            # The package's own list() drops `remote_host`, which tells a cloud model.
            listing = client._request_raw("GET", "/api/tags").json()  # type: ignore[no-untyped-call]
            return {entry.get("model") or entry["name"]: entry for entry in listing["models"] or ()}

    @cached_property
    def listing(self) -> Mapping[str, Any]:
        """The server's entry for this model, or nothing. Refuses one that runs elsewhere."""
        cloud_tag = self.name.lower().endswith((":cloud", "-cloud"))
        entries = [] if cloud_tag and not self.allow_remote else self._entries()
        if not self.allow_remote and (cloud_tag or any(e.get("remote_host") for e in entries)):
            message = gettext_noop(
                "The model %(model)s would send your notes off this machine; choose a local "
                "one, or accept that with `mind ollama %(model)s --allow-remote`."
            )
            raise ModelUnavailable(message, model=self.name)
        return entries[0] if entries else {}

    @property
    def digest(self) -> str:
        return str(self.listing.get("digest", ""))

    @property
    def family(self) -> str:
        return str((self.listing.get("details") or {}).get("family"))

    def check(self) -> None:
        if not self.listing:
            raise self._missing()
        with self._client(min(self.timeout, LISTING_TIMEOUT), fault=ModelUnavailable) as client:
            capabilities = client.show(self.name).capabilities
        if capabilities and "completion" not in capabilities:
            message = gettext_noop("The model %(model)s cannot write text; choose a chat model.")
            raise ModelUnavailable(message, model=self.name)

    def ask(
        self,
        instructions: str,
        question: str,
        schema: Mapping[str, Any] | None = None,
        examples: Sequence[tuple[str, str]] = (),
    ) -> Answer:
        """The model never sees the schema, so the instructions must describe it too."""
        turns = [("system", instructions)]
        for asked, answered in examples:
            turns += [("user", asked), ("assistant", answered)]
        turns.append(("user", question))
        if sum(len(content.encode()) for _, content in turns) > PROMPT_BYTES:
            raise ValueError("The prompt does not fit the model's context.")
        thinks = self.family in ALWAYS_THINKING
        with self._client(self.timeout, fault=CallFailed) as client:
            reply = client.chat(
                self.name,
                [{"role": role, "content": content} for role, content in turns],
                format=dict(schema) if schema else None,
                think="low" if thinks else False,
                options={
                    "temperature": 0,
                    "seed": 0,
                    # Ollama's default punishes the model for using the note's own words.
                    "repeat_penalty": 1,
                    "num_ctx": CONTEXT_TOKENS,
                    "num_predict": ANSWER_TOKENS + (THINKING_TOKENS if thinks else 0),
                },
            )
        return Answer(reply.message.content or "", cut=reply.done_reason == "length")

    def create_from(self, file: Path) -> None:
        """Give the server a copy of a GGUF file, under this model's name."""
        with self._client(CREATING_TIMEOUT, fault=ModelUnavailable) as client:
            client.create(self.name, files={"model.gguf": client.create_blob(file)})
            details = client.show(self.name).details
            if details and (template := TEMPLATES.get(details.family or "")):
                client.create(self.name, from_=self.name, template=template)

    def _entries(self) -> list[Mapping[str, Any]]:
        wanted = _short_name(self.name)
        return [entry for name, entry in self.installed().items() if _short_name(name) == wanted]

    def _missing(self) -> ModelUnavailable:
        message = gettext_noop("Ollama has no model %(model)s; run `ollama pull %(model)s`.")
        return ModelUnavailable(message, model=self.name)

    @contextmanager
    def _client(
        self, timeout: float, *, fault: type[ModelUnavailable]
    ) -> Iterator["ollama.Client"]:
        import httpx
        import ollama

        url = self.address()
        try:
            # A proxy variable or a redirect must not carry a note to another host.
            with ollama.Client(
                url,
                timeout=timeout,
                trust_env=False,
                follow_redirects=False,
                event_hooks={"request": [_withhold_api_key]},
            ) as client:
                yield client
        except (
            ConnectionError,
            httpx.ConnectTimeout,
            httpx.InvalidURL,
            httpx.UnsupportedProtocol,
        ) as error:
            message = gettext_noop(
                "Ollama is not answering at %(url)s; start it with `ollama serve`."
            )
            raise ModelUnavailable(message, url=url) from error
        except httpx.TimeoutException as error:
            message = gettext_noop("Ollama gave no answer within %(seconds)s seconds.")
            raise fault(message, seconds=f"{timeout:g}") from error
        except httpx.HTTPError as error:
            message = gettext_noop("Ollama at %(url)s broke off its answer.")
            raise fault(message, url=url) from error
        except ollama.ResponseError as error:
            if error.status_code == HTTPStatus.NOT_FOUND and fault is CallFailed:
                raise self._missing() from error
            cause = (
                fault if error.status_code == HTTPStatus.INTERNAL_SERVER_ERROR else ModelUnavailable
            )
            said = " ".join(str(error.error).split())[:200]
            message = gettext_noop("Ollama refused the call with status %(status)s: %(said)s")
            raise cause(message, status=error.status_code, said=said) from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            message = gettext_noop("What answers at %(url)s is not Ollama.")
            raise ModelUnavailable(message, url=url) from error


def _withhold_api_key(request: "httpx.Request") -> None:
    """The client adds OLLAMA_API_KEY to every request, though it is a key to ollama.com."""
    elsewhere = (request.url.scheme, request.url.host) != ("https", "ollama.com")
    if elsewhere and request.headers.get("Authorization", "").startswith("Bearer "):
        del request.headers["Authorization"]


def _short_name(name: str) -> str:
    """Ollama reads a name in any case, and fills in its own registry, `library` and `latest`."""
    name = name.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
    return name.removesuffix(":latest")
